/** What has been taught, for Setup, and the hint that there is teaching to do. */
import { generic } from "../adapters/generic.mjs";
import { adapter } from "../adapters/index.mjs";
import { isCapturing } from "../capture/capturing-tab.mjs";
import { reportLesson } from "../capture/cards.mjs";
import { phrase } from "../phrases.mjs";
import { setSetting, setting } from "../settings.mjs";
import { button, h, section } from "../ui/dom.mjs";
import { t } from "../words.mjs";
import { gms } from "../write/audience.mjs";
import { ownCard } from "../write/own-cards.mjs";
import { forget } from "./lessons.mjs";
import { cardText, meaningText, traitText } from "./wording.mjs";

/** @import { Lesson } from "./lessons.mjs" */

/** @returns {boolean} Whether no card can count yet. */
const needsTeaching = () => adapter() === generic && !setting("lessons").some(({ like }) => like.length);

/** @param {Combat} combat A combat that has just changed. */
export function hintAtFirstCombat(combat) {
  if (!combat.started || setting("hinted") || !needsTeaching() || !isCapturing()) return;
  setSetting("hinted", true);
  ChatMessage.create(ownCard({ text: [phrase("Teach.Hint")] }, gms()));
}

/**
 * @param {Lesson} lesson
 * @returns {HTMLElement | false}
 */
function lessonItem(lesson) {
  const { card, like } = lesson;
  const single = !like.length && game.messages.get(card);
  if (!like.length && !single) return false;
  const lines = single ? [t("Teach.Single", { card: cardText(single) })] : like.map(traitText);
  const unlearn = async () => {
    await forget(lesson);
    if (single) reportLesson(single);
  };
  return h(
    "li.entry",
    {},
    h("div.heading", {}, h("b", {}, meaningText(lesson)), button(t("Teach.Forget"), unlearn)),
    h("ul.reasons", {}, lines.map((line) => h("li", {}, line))),
  );
}

/** @returns {HTMLElement} */
export function lessonList() {
  const items = setting("lessons").toReversed().map(lessonItem).filter(Boolean);
  return section("lessons", t("Teach.List"), [
    h("p.hint", {}, t(needsTeaching() ? "Teach.Hint" : "Teach.How")),
    items.length > 0 && [h("ul", {}, items), h("p.hint", {}, t("Teach.ForgetHint"))],
  ]);
}
