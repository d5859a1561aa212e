import "./buttons.js";
import "./dialog.js";
import "./fields.js";
import "./live.js";
import "./tabs.js";
