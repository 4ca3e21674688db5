import { readdirSync, readFileSync } from "node:fs";

const folder = new URL("../../assets/lang/", import.meta.url);

export const languages = readdirSync(folder).map((file) => file.replace(".json", ""));

/** A catalogue, by section. */
export const sectionsOf = (code) => JSON.parse(readFileSync(new URL(`${code}.json`, folder)));

/** A catalogue's texts, by key. */
export const wordsOf = (code) => Object.assign({}, ...Object.values(sectionsOf(code)));

export const [english, arabic] = [wordsOf("en"), wordsOf("ar")];
