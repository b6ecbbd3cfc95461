/** Offers to undo what a deleted card has counted as. */
import { identityOf, recount } from "../capture/cards.mjs";
import { offered, stillCounting, withdrawOffer } from "../capture/deleted.mjs";
import { isConnected } from "../link/link.mjs";
import { t } from "../words.mjs";
import { latestAnswers } from "./answers.mjs";
import { card } from "./card.mjs";

const titles = latestAnswers(stillCounting);

/** @returns {import("./dom.mjs").Child} */
export function deletedCards() {
  return offered().map((remains) => {
    const id = remains.id ?? "";
    const what = titles.of(id, isConnected())?.join("; ");
    if (!what) return isConnected() && titles.failure(id);
    return card(`Deleted ${id}`, t("Deleted.Question", { what }), {
      [t("Deleted.Undo")]: () => withdrawOffer(id) && void recount(identityOf(remains)),
      [t("Deleted.Keep")]: () => withdrawOffer(id),
    });
  });
}
