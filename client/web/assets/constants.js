// Code generated from the Go source by "make generate". DO NOT EDIT.

export const BOT_NAME = "Bot";
export const BOT_STRENGTHS = /** @type {const} */ (["easy","medium","hard"]);
export const COMMON_BOARD = "common";
export const DEFAULT_LIVES = 3;
export const DUEL_WINS = 2;
export const KEPT_CHAT_LINES = 30;
export const MAX_CHAT_LENGTH = 200;
export const MAX_EVENT_ABOUT_LENGTH = 300;
export const MAX_EVENT_NAME_LENGTH = 60;
export const MAX_EVENT_PUZZLES = 10;
export const MAX_HEAT_SIZE = 8;
export const MAX_NAME_LENGTH = 24;
export const MAX_PASSWORD_LENGTH = 100;
export const MAX_PUPIL_NAME_LENGTH = 60;
export const MAX_SWISS_ROUNDS = 15;
export const MAX_TEAMS = 8;
export const MAX_TEAM_SIZE = 8;
export const PACKED_ACTIONS = /** @type {const} */ ([["reveal",""],["chord",""],["step",""],["mark","flag"],["mark","question"],["mark","none"]]);
export const PACKED_FACES = "012345678#F?*";
export const PACKED_STATUSES = /** @type {const} */ (["playing","finished","out","resigned","timeout"]);
export const PACKED_SUBPROTOCOL = "flagrace.packed.v1";
export const RACE_TICK_MS = 200;
export const ROOM_CODE_LENGTH = 6;
export const TICK_MS = 100;
export const UNNAMED = "Player";
