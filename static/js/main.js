import "./buttons.js";
import "./dialog.js";
import "./fields.js";
import "./socket.js";
