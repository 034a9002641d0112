import { computed, effect } from "@preact/signals";
import { me } from "../api/http";
import { readStored } from "../lib/prefs";
import { language } from "../text/language";
import { lazyPart } from "../ui/lazy";
import { alertsPart } from "../ui/Preferences";

/** All of notices that a first visit loads. */
export function startNotices(): void {
  alertsPart.value = lazyPart(() => import("./NoticeSettings"));
  // A private link makes the device someone else, which shows in the name.
  const reader = computed(() => me.value && `${language.value.tag} ${me.value.name}`);
  effect(() => {
    if (!reader.value || !readStored("notices")) return;
    import("./channel").then(({ renew }) => renew()).catch(() => {});
  });
}
