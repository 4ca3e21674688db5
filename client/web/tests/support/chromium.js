import { findProgram } from "../engines/drivers/programs.js";

const disabledFeatures = [
  // A full Chromium renders these for every window, which doubles the cost of opening one.
  "WebUIOmniboxPopup,WebUIOmniboxAimPopup",
  // This list replaces Playwright's own, so it repeats what keeps the browser steady and off the network.
  "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding,HttpsUpgrades",
  "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,Translate",
];

export const launchOptions = {
  // The headless shell needs a third less processor time than a full Chromium. With none of these, Playwright uses its own download.
  executablePath: findProgram("chromium-headless-shell", "chromium", "chromium-browser"),
  args: ["--disable-background-networking", "--disable-gpu", `--disable-features=${disabledFeatures.join(",")}`],
};
