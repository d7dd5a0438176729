import { describe, expect, it } from "vitest";
import { meaningOf, readStart } from "../../../src/club/times/start.js";
import { LANGUAGES } from "../../../src/i18n/translate.js";
import { table } from "./table.js";

/** A Wednesday. */
const NOW = "2030-05-01T12:00Z";

/** The start as `formatStart` prints it, or the cause of its refusal followed by what it may mean. */
function read(typed, { now = NOW, zone = "UTC", language = "en" } = {}) {
  const result = readStart(typed, { now: Date.parse(now), zone, language });
  if (result.ok) return meaningOf(result.value, "en").text.replace("2030-", "");
  const { cause, meanings } = result.error;
  return [cause, ...meanings.map(({ text }) => text.replace("2030-", ""))].join(" | ");
}

describe("whatever the person's language", () => {
  it.each(
    table(`
      05-01 12:30 UTC <- 30m; in 30 minutes; +30m; in half an hour; dans une demi-heure; em meia hora; ３０ｍ
      05-01 13:00 UTC <- in an hour; in einer Stunde; en una hora; dans une heure; daqui a uma hora; post unu horo
      05-01 13:00 UTC <- <t:1903870800:F>; <t:1903870800>; 1 hour from now; 1pm; 13:00
      05-01 13:30 UTC <- in 1h30; in 1.5 hours; in 1,5 Stunden; 1 hour and 30 minutes; dentro de 90 minutos
      05-01 14:00 UTC <- in 2 hours; in two hours; 2 hours; dans 2h; em 2h; 2 Stunden
      05-31 12:00 UTC <- 30d; in a month
      05-01 20:00 UTC <- 20:00; 8pm; 8 PM; 8 p.m.; 20.00; 20:00:00; 20:00Z; 20:00 GMT; 20 Uhr; at 20; à 20h; às 20h
      05-01 20:00 UTC <- today 8pm; tonight 8pm; tonight at 8; 8 tonight; this evening at 8; 8 in the evening
      05-01 20:00 UTC <- heute Abend um 8; heute 20:00 Uhr; hoy a las 20:00; esta noche a las 8; ce soir 20h; ce soir à 8h
      05-01 20:00 UTC <- aujourd’hui à 20 heures; hoje às 20h; hoje à noite às 8; hodiaŭ je la 20a; hodiaux 20:00; wed 20:00
      05-01 20:10 UTC <- 8.10pm; 8:10 pm; 20.10; 20.10 Uhr
      05-01 20:30 UTC <- 20h30; 20 h 30; 20H30; à 20h30min; 20 Uhr 30
      05-02 00:00 UTC <- midnight; tonight at midnight; minuit; meia-noite; 24:00; 0:00; 12am
      05-02 00:30 UTC <- tomorrow 12:30 AM; tonight 12:30am; 00:30 tonight
      05-02 08:00 UTC <- 08:00; 0800; 8am; tomorrow 08:00; tomorrow morning at 8; morgen früh um 8; morgen 8 Uhr; demain 8h
      05-02 08:00 UTC <- mañana a las 8 de la mañana; amanhã às 8 da manhã; morgaŭ matene je la 8a; demain matin à 8h
      05-02 12:00 UTC <- noon; 12 noon; tomorrow noon; morgen Mittag; demain midi; mañana al mediodía; amanhã ao meio-dia
      05-02 20:00 UTC <- tomorrow at 8pm; 8pm tomorrow; Tomorrow, 8pm.; tomorrow @ 8pm; tomorrow - 8pm; tomorrow night at 8
      05-02 20:00 UTC <- morgen 20:00; morgen um 20 Uhr; mañana a las 8 de la tarde; manana 20:00; demain à 20h
      05-02 20:00 UTC <- amanhã às 20h; amanha 20hs; morgaŭ je 20:00; ĵaŭde 20:00; jxauxdon 20:00; quinta 20h
      05-03 08:00 UTC <- 2030-05-03 08:00; 2030-05-03 0800; 2030-05-03T08:00:00Z; 2030-05-03T08:00:00.000Z; 2030-05-03 8am
      05-03 12:00 UTC <- 12:00 am Freitag
      05-03 09:00 UTC <- Freitag morgen um 9; Freitagvormittag 9 Uhr
      05-03 19:00 UTC <- friday 19:00; Fri 7pm; this Friday at 7pm; on Friday, 7 p.m.; am Freitag um 19 Uhr; Fr. 19:00
      05-03 19:00 UTC <- el viernes a las 19:00; vendredi 19h; ce vendredi à 19h; sexta 19h; na sexta-feira às 19h; vendrede 19:00
      05-03 20:00 UTC <- May 3 8pm; May 3rd at 8pm; 3 May 20:00; the 3rd of May at 8pm; Friday, May 3, 2030 8:00 PM
      05-03 20:00 UTC <- am 3. Mai um 20 Uhr; 3.5. 20:00; 03.05.2030 20:00; Freitag, 3.5. 20.00; 20:00 3.5.; 20 Uhr 3. Mai
      05-03 20:00 UTC <- el 3 de mayo a las 20:00; le 3 mai à 20h; dia 3 de maio às 20h; la 3-an de majo je 20:00; 20h 03 mai
      05-03 20:00 UTC <- day after tomorrow 8pm; übermorgen 20:00; pasado mañana 20:00; après-demain 20h; postmorgaŭ 20:00
      05-03 20:00 UTC <- depois de amanhã às 20h; in 2 days at 8pm; dans 2 jours à 20h; daqui a 2 dias às 20h; 2030/05/03 20:00
      05-04 20:00 UTC <- sábado 20:00; Samstag 20:00; samedi 20h
      05-05 20:00 UTC <- 5/5 20:00; domingo 20:00; dimanĉe 20:00
      05-07 20:00 UTC <- terça 20h; tues 8pm; Dienstagabend um 8; next tuesday 8pm; mardi prochain 20h; el próximo martes a las 20:00; nächsten Dienstag 20:00
      05-08 09:00 UTC <- wednesday 9am; next wednesday 9am; miércoles 09:00
      05-10 19:00 UTC <- friday next week 19:00
      05-13 20:00 UTC <- 13/5 20:00; 5/13 8pm; 13/05/2030 20:00
      05-01 20:00 UTC+2 <- 20:00 +02:00; 20:00+2; 20:00 UTC+2; 20:00 GMT +2; 20:00 (UTC+02:00); 2030-05-01 20:00 +02:00; 20h +0200
      05-01 20:00 UTC-5 <- 20:00 UTC-5; 20:00 -05:00; 20:00-05:00; 20:00-5; 8pm-05:00; 20:00 UTC−5; 2030-05-01T20:00-05:00; 20:00utc-5
      05-01 20:00 UTC+5:30 <- 20:00 +05:30; 20:00 +530
      05-01 20:00 Europe/Berlin <- 20:00 CEST; 20 Uhr MESZ; 20:00 Europe/Berlin; 20:00 Berlin; 8pm Berlin time; 20h CEST
      05-02 20:00 America/New_York <- tomorrow 8pm ET; 8pm EDT tomorrow; tomorrow 8pm in New York; tomorrow 8pm US/Eastern
      05-01 20:00 America/Sao_Paulo <- 20h BRT; 20h horário de Brasília; 20:00 São Paulo
      05-01 20:00 Asia/Kolkata <- 20:00 Asia/Calcutta; 8pm Mumbai
      range <- 19:00-21:00; 19:00 - 21:00; 19:00–21:00; 7-9pm; friday 7pm to 9pm; 9:00-11:00; 22:00-02:00; 8pm-10; 19h-21h
      range <- 7:00 -9:00; 8pm -10; 8 pm -10:30; 07:00 -09:00; 11am -1; 19:00 -21:00; 7:00 -9:00 tomorrow; 8pm -10 ET
      05-01 21:00 UTC-5 <- 9pm -05:00; 9pm -5; 21:00 -5; 9pm -0500
      05-01 09:00 UTC-5 <- 09:00 -05:00; 9am -5
      05-01 20:00 UTC-10 <- 20:00 -10; 8pm UTC-10
      05-02 09:00 UTC <- demain 9h00
      05-02 12:00 UTC <- morgen Mittag 12 Uhr; morgen 12 Uhr mittags; morgen Mittag um 12; tomorrow 12:00 noon
      05-02 13:00 UTC <- morgen 1 Uhr mittags; Donnerstagmittag um 13:00; morgen um 1 mittags
      05-02 17:00 UTC <- morgen 5 Uhr abends; tomorrow evening at 5
      05-01 16:00 UTC <- this evening at 4
      05-04 20:00 UTC <- Sonnabend 20 Uhr; am Sonnabend um 20 Uhr; samedi 4 à 20h; saturday the 4th 8pm
      05-10 20:00 UTC <- dia 10 às 20h; le 10 à 20h; el 10 a las 20:00; am 10. um 20 Uhr; on the 10th at 8pm
      05-10 20:00 UTC <- nächste Woche Freitag 20 Uhr; Freitag nächste Woche 20 Uhr; next week friday 8pm
      05-04 20:00 UTC <- sat 8p; Sat @ 8 P; sat 2000; Sa 2000 Uhr; 800pm saturday
      05-05 19:00 UTC <- sunday 1900; 1900 hrs sunday; domingo 1900; may 5 1900; may 5 2030 1900; sunday 1900z
      05-05 20:30 UTC <- sun 830p; sun 8:30p; sunday 2030; sunday 2030 utc+0
      05-02 07:00 UTC <- 0700; 0700h
      05-01 14:00 UTC <- 120m; in 120 minutes; 120 min UTC
      05-02 20:00 UTC <- tmw 8pm; 2moro 8p; dmn 20h; amn 20h
      05-01 20:00 UTC <- ajd 20h; hj 20h
      05-01 20:00 America/New_York <- 8p eastern standard time
      no-hour <- May 3 2030; every friday
      05-03 20:00 UTC weekly <- every friday 8pm; Fridays at 8p; 8pm every Fri; friday 8pm weekly; every friday night at 8
      05-03 20:00 UTC weekly <- jeden Freitag 20 Uhr; immer freitags 20:00; jeden Freitagabend um 8; jede Woche Freitag 20 Uhr
      05-03 20:00 UTC weekly <- cada viernes a las 20:00; todos los viernes 8pm; los viernes 20h; tous les vendredis à 20h
      05-03 20:00 UTC weekly <- chaque vendredi 20h; toda sexta às 20h; às sextas-feiras às 20h; ĉiun vendredon je 20:00
      05-04 20:00 UTC weekly <- los sábados a las 8 de la noche; aos sábados 20h; todo sábado 20h; ĉiusabate je la 20a
      only-weekly <- every day 8pm; daily 8pm; every other friday 8pm; every 2 hours; alle 2 Wochen Freitag 20 Uhr
      only-weekly <- todos los días 8pm; tous les jours 20h; todo dia 20h
      wrong-weekday <- samedi 2 à 20h
      unreadable <- 10 à 20h; le 32 à 20h; tomorrow 10 8pm; nächste Woche 20 Uhr; 8pm New England; übernächste Woche Freitag 20 Uhr
      am-or-pm | 05-02 05:00 UTC | 05-02 17:00 UTC | 05-03 05:00 UTC <- morgen 5 Uhr nachts; tomorrow at 5 at night
      which-zone | 05-01 20:00 Europe/Lisbon | 05-01 20:00 America/Los_Angeles <- 8pm west
      which-zone | 05-01 20:00 Europe/Madrid | 05-01 20:00 Atlantic/Canary <- 20:00 España; 20:00 hora de España
      range <- von 19 bis 21 Uhr; 2030-05-03 09:00-11:00; de 19h à 21h
      bad-offset <- 20:00 +99; 20:00 +15; 20:00 UTC-13; 20:00 +02:75; 20:00 +5.5; 2030-05-03 20:00 +05:00 Europe/Berlin
      bad-hour <- 25:00; 20:75; 13pm; 24:30; tomorrow at 31
      no-hour <- tomorrow; friday; May 3; tonight; morgen Abend; 2030-05-03; demain matin
      past <- 0m; 2030-04-30 20:00; yesterday 8pm; today 9am; April 30 8pm; last friday 8pm; <t:1:R>; 2030-05-01 12:00
      too-far <- 31d; June 15 8pm; 2031-05-03 20:00; 2 months; <t:99999999999>
      unreadable <- soon; 20; 2030-04-32 20:00; 8pm or so; not tomorrow 8pm; weekend 8pm; next week 8pm; May 8pm; 8pm XYZ
      unreadable <- half past 8; quarter to 8pm; um halb 8; 20h et demie; -30m; 2 hours ago; 8pm christmas; 20:00 CET EST
      unreadable <- every friday and saturday 8pm; 120; friday or saturday 8pm; 20:00 Mars/Olympus; 20:00 constructor; 99999999999999999999d
      wrong-weekday <- Thursday May 3 8pm
      am-or-pm | 05-02 08:00 UTC | 05-02 20:00 UTC <- tomorrow at 8; tomorrow 8; morgen um 8; mañana a las 8; tomorrow at 8 o'clock
      day-or-month | 05-03 20:00 UTC <- 3/5 20:00; 5/3 8pm; 03/05/2030 20:00
      which-day | 05-03 19:00 UTC | 05-10 19:00 UTC <- next friday 19:00; vendredi prochain 19h; venontan vendredon 19:00
      which-midnight | 05-03 00:00 UTC | 05-04 00:00 UTC <- friday midnight; vendredi minuit
      which-midnight | 05-03 01:00 UTC | 05-04 01:00 UTC <- friday night at 1
      which-zone | 05-01 20:00 Asia/Kolkata | 05-01 20:00 Europe/Dublin | 05-01 20:00 Asia/Jerusalem <- 8pm IST
      which-season | 05-01 20:00 America/Denver | 05-01 20:00 UTC-7 <- 8pm MST
      05-01 20:00 America/New_York <- 8pm EST
      05-01 20:00 Europe/Berlin <- 20:00 CET
    `),
  )("%j is %s", (typed, expected) => {
    expect(LANGUAGES.map((language) => read(typed, { language }))).toEqual(LANGUAGES.map(() => expected));
  });
});

describe("what depends on the language", () => {
  it.each([
    ["2h", "en", "05-01 14:00 UTC"],
    ["Do 20:00", "de", "05-02 20:00 UTC"],
    ["do 20:00", "es", "unreadable"],
    ["2h", "de", "05-01 14:00 UTC"],
    ["1h30", "en", "05-01 13:30 UTC"],
    ["20h", "en", "05-02 08:00 UTC"],
    ["20h 30m", "en", "05-02 08:30 UTC"],
    ["48h", "fr", "05-03 12:00 UTC"],
    ["9h30", "fr", "05-02 09:30 UTC"],
    ["20.30h", "de", "05-01 20:30 UTC"],
    ["20h", "fr", "wait-or-hour | 05-01 20:00 UTC | dans 20h"],
    ["20h", "pt-BR", "wait-or-hour | 05-01 20:00 UTC | em 20h"],
    ["20h", "de", "wait-or-hour | 05-01 20:00 UTC | in 20h"],
    ["20 horas", "es", "wait-or-hour | 05-01 20:00 UTC | en 20h"],
    ["20 heures", "en", "wait-or-hour | 05-01 20:00 UTC | in 20h"],
    ["2h", "fr", "wait-or-hour | 05-02 02:00 UTC | dans 2h"],
    ["9h30", "en", "wait-or-hour | 05-02 09:30 UTC | in 9h 30m"],
    ["20h30min", "pt-BR", "wait-or-hour | 05-01 20:30 UTC | em 20h 30m"],
    ["20h 15 min", "fr", "wait-or-hour | 05-01 20:15 UTC | dans 20h 15m"],
    ["20 heures et 5 minutes", "fr", "wait-or-hour | 05-01 20:05 UTC | dans 20h 5m"],
    ["20 horas e 15 minutos", "pt-BR", "wait-or-hour | 05-01 20:15 UTC | em 20h 15m"],
    ["1:30h", "en", "wait-or-hour | 05-02 01:30 UTC | in 1h 30m"],
    ["1.30 hrs", "en", "wait-or-hour | 05-02 01:30 UTC | in 1h 30m"],
    ["1:30h", "de", "wait-or-hour | 05-02 01:30 UTC | in 1h 30m"],
    ["20h PT", "pt-BR", "which-zone | 05-01 20:00 Europe/Lisbon | 05-01 20:00 America/Los_Angeles"],
    ["8pm PT", "en", "05-01 20:00 America/Los_Angeles"],
    ["9:30h", "de", "05-02 09:30 UTC"],
    ["20:00 hrs", "en", "05-01 20:00 UTC"],
    ["friday 7:30", "en", "am-or-pm | 05-03 07:30 UTC | 05-03 19:30 UTC"],
    ["7:30 ET", "en", "am-or-pm | 05-02 07:30 America/New_York | 05-01 19:30 America/New_York"],
    ["friday 07:30", "en", "05-03 07:30 UTC"],
    ["friday 12:30", "en", "05-03 12:30 UTC"],
    ["sat 8a", "en", "05-04 08:00 UTC"],
    ["je la 8a", "en", "am-or-pm | 05-02 08:00 UTC | 05-01 20:00 UTC"],
    ["6a", "pt-BR", "unreadable"],
    ["9:00", "de", "05-02 09:00 UTC"],
    ["every friday at 8", "en", "am-or-pm | 05-03 08:00 UTC weekly | 05-03 20:00 UTC weekly"],
    ["Freitag 7:30", "de", "05-03 07:30 UTC"],
    ["dans 2 jours 20h", "fr", "wait-or-hour | 05-03 20:00 UTC | dans 2d 20h"],
  ])("%j in %s is %s", (typed, language, expected) => {
    expect(read(typed, { language })).toBe(expected);
  });
});

describe("for somebody with no zone", () => {
  it.each(
    table(`
      no-zone <- 8pm; 20:00; sunday 1900; today 9am; tomorrow at 8; 2030-05-03 20:00; every friday 8pm; June 15 8pm
      no-zone | in 20h <- 20 heures
      05-01 14:00 UTC <- in 2 hours; <t:1903874400:F>; 14:00 UTC
      05-02 09:15 UTC <- 9:15 UTC; tomorrow 9:15 UTC
      05-01 09:00 UTC-5 <- 9:00 -05:00
      no-hour <- tomorrow
      range <- 7-9pm
    `),
  )("%j is %s", (typed, expected) => {
    expect(read(typed, { zone: null })).toBe(expected);
  });
});

describe("the day and the season", () => {
  it.each([
    ["today 9pm -05:00", "2030-05-02T01:00Z", "UTC", "05-01 21:00 UTC-5"],
    ["tomorrow 8pm +10:00", "2030-05-01T22:00Z", "UTC", "05-03 20:00 UTC+10"],
    ["tomorrow 8pm", "2030-05-01T22:00Z", "Australia/Brisbane", "05-03 20:00 Australia/Brisbane"],
    ["tomorrow 8pm UTC", "2030-05-01T22:00Z", "Australia/Brisbane", "05-02 20:00 UTC"],
    ["tomorrow 7:30", NOW, "Asia/Tokyo", "am-or-pm | 05-02 07:30 Asia/Tokyo | 05-02 19:30 Asia/Tokyo"],
    ["samedi 2 à 20h", "2030-01-29T12:00Z", "UTC", "02-02 20:00 UTC"],
    ["le 31 à 20h", "2030-04-30T12:00Z", "UTC", "too-far"],
    ["8pm hora de México", NOW, "America/Mexico_City", "05-01 20:00 America/Mexico_City"],
    ["mañana 20:00", "2030-05-01T00:30Z", "UTC", "05-02 20:00 UTC"],
    ["next monday 8pm", "2030-05-05T12:00Z", "UTC", "which-day | 05-06 20:00 UTC | 05-13 20:00 UTC"],
    ["Jan 2 8pm", "2030-12-29T12:00Z", "UTC", "2031-01-02 20:00 UTC"],
    ["3. März 20:00", "2030-03-01T12:00Z", "UTC", "03-03 20:00 UTC"],
    ["3 de março 20h", "2030-03-01T12:00Z", "UTC", "03-03 20:00 UTC"],
    ["1er février 20h", "2030-01-20T12:00Z", "UTC", "02-01 20:00 UTC"],
    ["3 août 20h", "2030-08-01T12:00Z", "UTC", "08-03 20:00 UTC"],
    ["8pm EST", "2030-01-10T12:00Z", "UTC", "01-10 20:00 America/New_York"],
    ["8pm AEST", NOW, "Australia/Brisbane", "05-02 20:00 Australia/Brisbane"],
    ["20:00 CET", "2030-01-10T12:00Z", "Asia/Tokyo", "01-10 20:00 Europe/Berlin"],
    ["8pm EST", NOW, "America/Toronto", "05-01 20:00 America/New_York"],
    ["20:00 CET", NOW, "Europe/Paris", "05-01 20:00 Europe/Berlin"],
    ["8pm CST", NOW, "America/Chicago", "05-01 20:00 America/Chicago"],
    ["8pm GMT", NOW, "Europe/London", "which-season | 05-01 20:00 Europe/London | 05-01 20:00 UTC"],
    ["8pm GMT", "2030-01-10T12:00Z", "Europe/London", "01-10 20:00 Europe/London"],
    ["tomorrow 20:00", "2030-03-30T12:00Z", "Europe/Berlin", "03-31 20:00 Europe/Berlin"],
    ["tomorrow 2:30am", "2030-03-30T12:00Z", "Europe/Berlin", "skipped | 03-31 03:30 Europe/Berlin"],
    [
      "tomorrow 02:30",
      "2030-10-26T12:00Z",
      "Europe/Berlin",
      "doubled | 10-27 02:30 +02:00 Europe/Berlin | 10-27 02:30 +01:00 Europe/Berlin",
    ],
  ])("%j at %s in %s is %s", (typed, now, zone, expected) => {
    expect(read(typed, { now, zone })).toBe(expected);
  });
});
