import { followLesson } from "./follow.js";

followLesson();
