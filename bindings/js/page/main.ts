import "./grid.js";
import "./file.js";
