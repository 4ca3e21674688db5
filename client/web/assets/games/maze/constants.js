// Code generated from the Go source by "make generate". DO NOT EDIT.

export const CATEGORIES = /** @type {const} */ (["world-4","world-5","world-6","world-7","europe-4","europe-5","europe-6","africa-4","africa-5","africa-6","africa-7","asia-4","asia-5","asia-6","americas-4","americas-5"]);
export const DEFAULT_SIZE = 5;
export const MAX_SIZES = /** @type {Record<string, number>} */ ({"africa":7,"americas":5,"asia":6,"chosen":7,"europe":6,"world":7});
export const MIN_SIZE = 4;
export const MOST_MISSED = 8;
export const REGIONS = /** @type {const} */ (["world","europe","africa","asia","americas"]);
