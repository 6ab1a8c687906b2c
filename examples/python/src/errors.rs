//! The library's errors as the package's exceptions, with the same messages.

use std::fmt::Display;

use konane::{CertificateError, IllegalMove, Move, TableError, drawing, values};
use pyo3::{PyErr, import_exception};

import_exception!(konane.errors, InputError);
import_exception!(konane.errors, IllegalMoveError);
import_exception!(konane.errors, LimitError);
import_exception!(konane.errors, MemoryLimitError);

pub fn input(error: impl Display) -> PyErr {
    InputError::new_err(error.to_string())
}

pub fn illegal(offered: Move, why: IllegalMove) -> PyErr {
    IllegalMoveError::new_err(format!("{offered} is illegal: {why}"))
}

pub fn of_table(error: TableError) -> PyErr {
    MemoryLimitError::new_err(error.to_string())
}

pub fn of_certificate(error: CertificateError) -> PyErr {
    match error {
        CertificateError::Stopped | CertificateError::TooLarge => {
            LimitError::new_err(error.to_string())
        }
        _ => input(error),
    }
}

pub fn of_value(error: values::Error) -> PyErr {
    use values::Error::{OutOfMemory, Overflow, Stopped, TooDeep, TooLarge};
    match error {
        OutOfMemory => MemoryLimitError::new_err(format!("{error}: see konane.set_memory_limit")),
        Stopped | TooDeep | TooLarge | Overflow => LimitError::new_err(error.to_string()),
        _ => input(error),
    }
}

pub fn of_drawing(error: drawing::Error) -> PyErr {
    match error {
        drawing::Error::Value(error) => of_value(error),
        _ => LimitError::new_err(error.to_string()),
    }
}
