/** What the game systems, and the generic adapter's settings, add to Foundry's types. */
import "fvtt-types/configuration";

declare module "fvtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "dnd5e.preUseActivity": (activity: any, usage: any) => void;
      renderActivityUsageDialog: (dialog: any, element: HTMLElement) => void;
      "dnd5e.shortRest": (actor: Actor, config: any) => void;
      "dnd5e.longRest": (actor: Actor, config: any) => void;
      "dnd5e.preRestCompleted": (actor: Actor, result: any) => void;
      "dnd5e.restCompleted": (actor: Actor, result: any, config: any) => void;
      "dnd5e.preRollAttack": (config: any) => void;
    }
  }
}

declare global {
  interface CONFIG {
    DND5E: any;
    PF2E: any;
  }

  interface SettingConfig {
    "dnd5e.restVariant": string;
    "dnd5e.rulesVersion": string;
    "winded.hpPath": string;
    "winded.hpCounts": string;
    "winded.attackPath": string;
    "winded.defensePath": string;
    "winded.rollsPath": string;
    "winded.speedPath": string;
    "winded.speedUnit": string;
  }
}
