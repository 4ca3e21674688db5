// Code generated from the Go source by "make generate". DO NOT EDIT.

export const CATEGORIES = /** @type {const} */ (["beginner","intermediate","expert","beginner-noguess","intermediate-noguess","expert-noguess","beginner-easy","intermediate-easy","expert-easy","beginner-medium","intermediate-medium","expert-medium","beginner-hard","intermediate-hard","expert-hard"]);
export const GRADES = /** @type {const} */ (["easy","medium","hard"]);
export const LESSONS = /** @type {const} */ (["count","clear","1-1","1-2","1-2-1","reduction","chain","total","guess"]);
export const LEVELS = /** @type {const} */ (["beginner","intermediate","expert","custom"]);
export const MAX_FILE_BYTES = 1048576;
export const MAX_GRADED_DENSITY = 25;
export const MAX_GRADED_SIDE = 50;
export const MAX_NO_GUESS_DENSITY = 40;
export const MAX_SIDE = 100;
export const MIN_GRADED_DENSITY = 12;
export const MIN_GRADED_SIDE = 8;
export const MIN_SIDE = 5;
export const START_AREA = 9;
