import { describe, expect, it } from "vitest";
import { COMMON_ZONES, findZones } from "../../../src/club/times/zone-search.js";
import { cityOf, zoneNamed } from "../../../src/club/times/zones.js";
import { table } from "./table.js";

const NOW = Date.parse("2030-05-01T12:00Z");

describe("a zone", () => {
  it("is found under every name that a menu can send", () => {
    const names = [
      ...Intl.supportedValuesOf("timeZone").map(zoneNamed),
      ...COMMON_ZONES,
      "UTC-5",
      "UTC+5:45",
    ];
    expect(names).not.toContain(null);
    expect(names.map((name) => findZones(name, NOW).exact)).toEqual(names);
  });

  it.each(
    table(`
      America/New_York <- EST; Eastern Time; Eastern Standard Time; Eastern Time (US & Canada); east coast; heure de l'Est
      America/New_York <- Ohio; Atlanta, Georgia; Washington D.C.; New York, NY; New England
      America/Chicago <- Central Time; US Central; Austin TX; St. Louis; Gary IN
      America/Los_Angeles <- Pacific Time; California; Portland, Oregon; I live in Seattle
      America/Toronto <- London, Ontario; Toronto Canada
      America/Mexico_City <- CDMX, México
      America/Sao_Paulo <- são paulo; São Paulo - SP; horário de Brasília; Minas Gerais; moro em Campinas
      America/Buenos_Aires <- America/Argentina/Buenos_Aires; hora argentina
      Europe/Paris <- Paris, France; paris france; heure de Paris; heure française; Toulouse; 🇫🇷
      Europe/Berlin <- Köln; Stuttgart; Bayern; deutsche Zeit; Mitteleuropäische Sommerzeit; Central European Time; Germanio
      Europe/Madrid <- Córdoba, España; hora peninsular
      Europe/London <- England; London UK; British Summer Time
      Europe/Warsaw <- Polen
      Europe/Kyiv <- Kyiv
      UTC+5:30 <- GMT + 5:30
      UTC-3 <- -3; gmt-3 brasil
    `),
  )("%j is %s", (typed, expected) => {
    expect(findZones(typed, NOW).exact).toBe(expected);
  });

  it.each(
    table(`
      Denver, Phoenix <- Mountain Time; MST
      Chicago, Mexico City <- hora del centro; Central Mexico
      Guatemala, Panama <- Central America
      Chicago, Denver <- Texas; Smallville, Kansas
      Paris, Chicago, Denver <- Paris, Texas
      Paris <- Paris, Narnia
      London <- Cambridge
      New York, Tbilisi <- Georgia
      Madrid, Canary <- España; I live in Spain
      Auckland, Chatham <- Nouvelle-Zélande
      New York, Los Angeles, Chicago, Phoenix, Denver, Honolulu, Anchorage, Adak <- US; U.S.A.; Usono
      UTC, London <- GMT
      London, Dhaka <- BST
      UTC+1, Paris <- GMT+1 (Paris)
      UTC+2, UTC-2 <- utc 2
      Amsterdam <- amster
    `),
  )("%j is not guessed, but offers %s", (typed, expected) => {
    const { exact, zones } = findZones(typed, NOW);
    expect([exact, zones.map(cityOf).join(", ")]).toEqual([null, expected]);
  });

  it.each(["+99", " ", "idk", "time", "Atlantis", "?!"])("%j is none", (typed) => {
    expect(findZones(typed, NOW)).toEqual({ exact: null, zones: [] });
  });
});
