// Serves the game until Ctrl-C.

import { serve } from "./serve.js";

const port = process.env.PORT || "8080";
try {
  const { address } = await serve(Number(port));
  console.log(`Play at ${address} (Ctrl-C ends this).`);
} catch (error) {
  console.error(`Cannot listen on port ${port}; set PORT to another. ${error}`);
  process.exit(1);
}
