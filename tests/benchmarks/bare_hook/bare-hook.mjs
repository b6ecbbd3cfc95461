/** The baseline for a penalty: the least that any module could do. Each attack roll rewrites one effect. */

const KEYS = [
  ...["mwak", "rwak", "msak", "rsak"].map((kind) => `system.rolls.attack.${kind}.bonus`),
  "system.attributes.ac.bonus",
];

let attacks = 0;

Hooks.on("createChatMessage", ({ type, speakerActor: actor }) => {
  if (type !== "attack" || !game.user.isGM) return;
  const value = String(-1 - (attacks++ % 2));
  const data = { name: "Tired", system: { changes: KEYS.map((key) => ({ key, type: "add", value })) } };
  const effect = actor.effects.getName(data.name);
  if (effect) effect.update(data);
  else actor.createEmbeddedDocuments("ActiveEffect", [data]);
});
