// One browser for all the tests of the page.

import "./engine.js";
import "./playing.js";
import "./access.js";
import "./storage.js";
import "./links.js";
