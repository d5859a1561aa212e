import "./buttons.js";
import "./dialog.js";
import "./fields.js";
import "./guard.js";
import "./live.js";
import "./offline.js";
import "./tabs.js";
import "./unsettled.js";
