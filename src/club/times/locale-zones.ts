/** For each of Discord's locales, the zone in which most of its speakers live. */
const ZONES: Readonly<Record<string, string>> = {
  ...{ "en-US": "America/New_York", "es-419": "America/Mexico_City", "pt-BR": "America/Sao_Paulo" },
  ...{ "en-GB": "Europe/London", "es-ES": "Europe/Madrid", de: "Europe/Berlin", fr: "Europe/Paris" },
  ...{ it: "Europe/Rome", nl: "Europe/Amsterdam", da: "Europe/Copenhagen", no: "Europe/Oslo" },
  ...{ "sv-SE": "Europe/Stockholm", fi: "Europe/Helsinki", pl: "Europe/Warsaw", cs: "Europe/Prague" },
  ...{ hu: "Europe/Budapest", hr: "Europe/Zagreb", ro: "Europe/Bucharest", bg: "Europe/Sofia" },
  ...{ el: "Europe/Athens", lt: "Europe/Vilnius", uk: "Europe/Kyiv", ru: "Europe/Moscow" },
  ...{ tr: "Europe/Istanbul", hi: "Asia/Kolkata", th: "Asia/Bangkok", vi: "Asia/Ho_Chi_Minh" },
  ...{ id: "Asia/Jakarta", "zh-CN": "Asia/Shanghai", "zh-TW": "Asia/Taipei" },
  ...{ ja: "Asia/Tokyo", ko: "Asia/Seoul" },
};

/** A guess, which has to be shown to somebody who can correct it. */
export function zoneOfLocale(locale: string): string {
  return ZONES[locale] ?? "UTC";
}
