// Code generated from the Go source by "make generate". DO NOT EDIT.

export const CATEGORIES = /** @type {const} */ (["world-4","world-5","world-6","world-7","europe-4","europe-5","europe-6","africa-4","africa-5","africa-6","africa-7","asia-4","asia-5","asia-6","americas-4","americas-5"]);
export const DEFAULT_SIZE = 5;
export const MIN_SIZE = 4;
export const MOST_MISSED = 8;
export const REGION_LIMITS = /** @type {const} */ ([{"name":"world","maxSize":7},{"name":"europe","maxSize":6},{"name":"africa","maxSize":7},{"name":"asia","maxSize":6},{"name":"americas","maxSize":5},{"name":"chosen","maxSize":7}]);
