/** Each language under its own name. */
export const languages = {
  en: "English",
  fr: "Français",
  es: "Español",
  de: "Deutsch",
  pt: "Português",
  ja: "日本語",
  ar: "العربية",
};
