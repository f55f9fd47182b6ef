// Every test in one process, so that they share a browser. Each file can also be run alone.
import './walls-file.test.js';
import './crowd.test.js';
import './arena.test.js';
import './platformer.test.js';
import './room.test.js';
import './page.test.js';
