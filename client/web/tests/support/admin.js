import { execFileSync } from "node:child_process";
import { button } from "./screens.js";

/** A one-time link, as the operator's command prints it. */
export const adminLink = ({ url, data }) =>
  String(execFileSync(process.env.TESTED_BINARY, ["admin", "--url", url, "--data", data])).match(/http\S+/)[0];

export async function report(page) {
  await button(page, "Report").click();
  await button(page, "Send the report").click();
  await page.getByText("The report has been sent.").waitFor();
  await button(page, "Close").click();
}
