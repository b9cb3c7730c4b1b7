// The strip across the page, for what concerns all of it.
import { button, byId, element, fill } from "./dom";

/** Without an action, it can be dismissed. */
export function showNotice(text: string, action = "Dismiss", act: () => unknown = () => {}): void {
  const notice = byId("notice");
  const close = (): void => {
    notice.hidden = true;
    act();
  };
  fill(notice, element("span", {}, text), button(action, close));
  notice.hidden = false;
}
