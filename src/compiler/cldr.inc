// Plural rules and decimal marks from CLDR 48. Made by scripts/cldr-table.mjs.
//
// The data is Copyright (c) Unicode, Inc., used under the Unicode License v3: see
// docs/licenses/unicode.txt.

static const CldrRow cldr_cardinals[] = {
    {"af an asa az bal bem bez bg brx ce cgg chr ckb dv ee el eo eu fo fur gsw ha haw hu jgo "
     "jmc ka kaj kcg kk kkj kl ks ksb ku ky lb lg mas mgo ml mn mr nah nb nd ne nn nnh no nr "
     "ny nyn om or os pap ps rm rof rwk saq sd sdh seh sn so sq ss ssy st syr ta te teo tig tk "
     "tn tr ts ug uz ve vo vun wae xh xog",
     "one: n = 1"},
    {"ak bho csw guw ln mg nso pa ti wa",
     "one: n = 0..1"},
    {"am as bn doi fa gu hi kn kok kok-Latn pcm zu",
     "one: i = 0 or n = 1"},
    {"ar ars",
     "zero: n = 0; one: n = 1; two: n = 2; few: n % 100 = 3..10; many: n % 100 = 11..99"},
    {"ast de en et fi fy gl ia ie io lij nl sc sv sw ur yi",
     "one: i = 1 and v = 0"},
    {"be",
     "one: n % 10 = 1 and n % 100 != 11; few: n % 10 = 2..4 and n % 100 != 12..14; many: n % "
     "10 = 0 or n % 10 = 5..9 or n % 100 = 11..14"},
    {"blo cv ksh",
     "zero: n = 0; one: n = 1"},
    {"bm bo dz hnj id ig ii ja jbo jv jw kde kea km ko lkt lo ms my nqo osa sah ses sg su th "
     "to tpi und vi wo yo yue zh",
     ""},
    {"br",
     "one: n % 10 = 1 and n % 100 != 11,71,91; two: n % 10 = 2 and n % 100 != 12,72,92; few: n "
     "% 10 = 3..4,9 and n % 100 != 10..19,70..79,90..99; many: n != 0 and n % 1000000 = 0"},
    {"bs hr sh sr",
     "one: v = 0 and i % 10 = 1 and i % 100 != 11 or f % 10 = 1 and f % 100 != 11; few: v = 0 "
     "and i % 10 = 2..4 and i % 100 != 12..14 or f % 10 = 2..4 and f % 100 != 12..14"},
    {"ca it lld pt-PT scn vec",
     "one: i = 1 and v = 0; many: e = 0 and i != 0 and i % 1000000 = 0 and v = 0 or e != 0..5"},
    {"ceb fil tl",
     "one: v = 0 and i = 1,2,3 or v = 0 and i % 10 != 4,6,9 or v != 0 and f % 10 != 4,6,9"},
    {"cs sk",
     "one: i = 1 and v = 0; few: i = 2..4 and v = 0; many: v != 0"},
    {"cy",
     "zero: n = 0; one: n = 1; two: n = 2; few: n = 3; many: n = 6"},
    {"da",
     "one: n = 1 or t != 0 and i = 0,1"},
    {"dsb hsb",
     "one: v = 0 and i % 100 = 1 or f % 100 = 1; two: v = 0 and i % 100 = 2 or f % 100 = 2; "
     "few: v = 0 and i % 100 = 3..4 or f % 100 = 3..4"},
    {"es",
     "one: n = 1; many: e = 0 and i != 0 and i % 1000000 = 0 and v = 0 or e != 0..5"},
    {"ff hy kab",
     "one: i = 0,1"},
    {"fr",
     "one: i = 0,1; many: e = 0 and i != 0 and i % 1000000 = 0 and v = 0 or e != 0..5"},
    {"ga",
     "one: n = 1; two: n = 2; few: n = 3..6; many: n = 7..10"},
    {"gd",
     "one: n = 1,11; two: n = 2,12; few: n = 3..10,13..19"},
    {"gv",
     "one: v = 0 and i % 10 = 1; two: v = 0 and i % 10 = 2; few: v = 0 and i % 100 = "
     "0,20,40,60,80; many: v != 0"},
    {"he",
     "one: i = 1 and v = 0 or i = 0 and v != 0; two: i = 2 and v = 0"},
    {"is",
     "one: t = 0 and i % 10 = 1 and i % 100 != 11 or t % 10 = 1 and t % 100 != 11"},
    {"iu naq sat se sma smi smj smn sms",
     "one: n = 1; two: n = 2"},
    {"kw",
     "zero: n = 0; one: n = 1; two: n % 100 = 2,22,42,62,82 or n % 1000 = 0 and n % 100000 = "
     "1000..20000,40000,60000,80000 or n != 0 and n % 1000000 = 100000; few: n % 100 = "
     "3,23,43,63,83; many: n != 1 and n % 100 = 1,21,41,61,81"},
    {"lag",
     "zero: n = 0; one: i = 0,1 and n != 0"},
    {"lt",
     "one: n % 10 = 1 and n % 100 != 11..19; few: n % 10 = 2..9 and n % 100 != 11..19; many: f "
     "!= 0"},
    {"lv prg",
     "zero: n % 10 = 0 or n % 100 = 11..19 or v = 2 and f % 100 = 11..19; one: n % 10 = 1 and "
     "n % 100 != 11 or v = 2 and f % 10 = 1 and f % 100 != 11 or v != 2 and f % 10 = 1"},
    {"mk",
     "one: v = 0 and i % 10 = 1 and i % 100 != 11 or f % 10 = 1 and f % 100 != 11"},
    {"mo ro",
     "one: i = 1 and v = 0; few: v != 0 or n = 0 or n != 1 and n % 100 = 1..19"},
    {"mt",
     "one: n = 1; two: n = 2; few: n = 0 or n % 100 = 3..10; many: n % 100 = 11..19"},
    {"pl",
     "one: i = 1 and v = 0; few: v = 0 and i % 10 = 2..4 and i % 100 != 12..14; many: v = 0 "
     "and i != 1 and i % 10 = 0..1 or v = 0 and i % 10 = 5..9 or v = 0 and i % 100 = 12..14"},
    {"pt",
     "one: i = 0..1; many: e = 0 and i != 0 and i % 1000000 = 0 and v = 0 or e != 0..5"},
    {"ru uk",
     "one: v = 0 and i % 10 = 1 and i % 100 != 11; few: v = 0 and i % 10 = 2..4 and i % 100 != "
     "12..14; many: v = 0 and i % 10 = 0 or v = 0 and i % 10 = 5..9 or v = 0 and i % 100 = "
     "11..14"},
    {"sgs",
     "one: n % 10 = 1 and n % 100 != 11; two: n = 2; few: n != 2 and n % 10 = 2..9 and n % 100 "
     "!= 11..19; many: f != 0"},
    {"shi",
     "one: i = 0 or n = 1; few: n = 2..10"},
    {"si",
     "one: n = 0,1 or i = 0 and f = 1"},
    {"sl",
     "one: v = 0 and i % 100 = 1; two: v = 0 and i % 100 = 2; few: v = 0 and i % 100 = 3..4 or "
     "v != 0"},
    {"tzm",
     "one: n = 0..1 or n = 11..99"},
};

static const CldrRow cldr_ordinals[] = {
    {"af am an ar ast bg bs ce cs cv da de dsb el es et eu fa fi fy gl gsw he hr hsb ia id ie "
     "is ja km kn ko ky lt lv ml mn my nb nl no pa pl prg ps pt ru sd sh si sk sl sr sw ta te "
     "th tpi tr und ur uz yue zh zu",
     ""},
    {"as bn",
     "one: n = 1,5,7,8,9,10; two: n = 2,3; few: n = 4; many: n = 6"},
    {"az",
     "one: i % 10 = 1,2,5,7,8 or i % 100 = 20,50,70,80; few: i % 10 = 3,4 or i % 1000 = "
     "100,200,300,400,500,600,700,800,900; many: i = 0 or i % 10 = 6 or i % 100 = 40,60,90"},
    {"bal fil fr ga hy lo mo ms ro tl vi",
     "one: n = 1"},
    {"be",
     "few: n % 10 = 2,3 and n % 100 != 12,13"},
    {"blo",
     "zero: i = 0; one: i = 1; few: i = 2,3,4,5,6"},
    {"ca",
     "one: n = 1,3; two: n = 2; few: n = 4"},
    {"cy",
     "zero: n = 0,7,8,9; one: n = 1; two: n = 2; few: n = 3,4; many: n = 5,6"},
    {"en",
     "one: n % 10 = 1 and n % 100 != 11; two: n % 10 = 2 and n % 100 != 12; few: n % 10 = 3 "
     "and n % 100 != 13"},
    {"gd",
     "one: n = 1,11; two: n = 2,12; few: n = 3,13"},
    {"gu hi",
     "one: n = 1; two: n = 2,3; few: n = 4; many: n = 6"},
    {"hu",
     "one: n = 1,5"},
    {"it lld sc vec",
     "many: n = 11,8,80,800"},
    {"ka",
     "one: i = 1; many: i = 0 or i % 100 = 2..20,40,60,80"},
    {"kk",
     "many: n % 10 = 6 or n % 10 = 9 or n % 10 = 0 and n != 0"},
    {"kok kok-Latn mr",
     "one: n = 1; two: n = 2,3; few: n = 4"},
    {"kw",
     "one: n = 1..4 or n % 100 = 1..4,21..24,41..44,61..64,81..84; many: n = 5 or n % 100 = 5"},
    {"lij scn",
     "many: n = 11,8,80..89,800..899"},
    {"mk",
     "one: i % 10 = 1 and i % 100 != 11; two: i % 10 = 2 and i % 100 != 12; many: i % 10 = 7,8 "
     "and i % 100 != 17,18"},
    {"ne",
     "one: n = 1..4"},
    {"or",
     "one: n = 1,5,7..9; two: n = 2,3; few: n = 4; many: n = 6"},
    {"sq",
     "one: n = 1; many: n % 10 = 4 and n % 100 != 14"},
    {"sv",
     "one: n % 10 = 1,2 and n % 100 != 11,12"},
    {"tk",
     "few: n % 10 = 6,9 or n = 10"},
    {"uk",
     "few: n % 10 = 3 and n % 100 != 13"},
};

static const CldrRow cldr_decimal_marks[] = {
    {"af agq ar-DZ ar-LB ar-LY ar-MA ar-MR ar-TN ast az bas be bg blo br bs bua ca cs cv da de "
     "dsb dua dyo el en-AT en-BE en-CZ en-DE en-DK en-EE en-ES en-FI en-FR en-GE en-HU en-ID "
     "en-IT en-LT en-LV en-NL en-NO en-PL en-PT en-RO en-SE en-SI en-SK en-UA en-ZA eo es et "
     "eu ewo ff fi fo fr fur fy gl hr hsb ht hu hy ia id ie is it jgo jv ka kab kea kgp kk kkj "
     "kl ksf ksh ku ky lb lij lld lmo ln lo lt lu lv mgh mk ms-Arab-BN ms-BN ms-ID mua nb nds "
     "nl nmg nn nnh no nr oc os pl pms prg ps pt qu-BO rm rn ro ru rw sah sc scn se seh sg shi "
     "sk sl smn sq sr ss su sv sw-CD szl tg tk tok tr ts tt tzm uk uz ve vec vi vmw wae wo yav "
     "yrl zgh",
     ","},
    {"az-Arab de-CH de-LI es-419 es-BR es-BZ es-CU es-DO es-GT es-HN es-MX es-NI es-PA es-PE "
     "es-PR es-SV es-US ff-Adlm it-CH kk-Arab ku-Arab",
     "."},
    {"bgn",
     "٫"},
};
