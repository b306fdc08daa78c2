// How Natural Earth's countries become territories. Places are flat lists of longitude, latitude.

export interface Land {
  readonly countries: string;
  /** Each cut takes what is left of the countries inside its polygon. One with no territory drops it. */
  readonly cuts?: readonly (readonly [territory: string, polygon: readonly number[]])[];
  /** The territory that gets the rest. */
  readonly rest?: string;
}

export const LANDS: readonly Land[] = [
  {
    countries: 'United States of America',
    cuts: [
      ['Alaska', [-169, 50, -128, 50, -128, 73, -169, 73]],
      ['Western US', [-128, 51, -93, 51, -94, 42, -98, 37, -103, 34, -104, 26, -128, 26]],
      ['Eastern US', [-110, 51, -64, 51, -64, 23, -110, 23]],
    ],
  },
  {
    countries: 'Canada',
    cuts: [
      ['Quebec', [-79.5, 63, -73, 63, -65, 61, -50, 61, -50, 42, -75, 43, -76, 45.5, -79.5, 47]],
      ['Alberta', [-145, 59.6, -104, 59.6, -104, 46, -145, 46]],
      ['Ontario', [-110, 59.6, -72, 59.6, -72, 40, -110, 40]],
      ['', [-130, 77.3, -60, 77.3, -55, 85, -130, 85]],
    ],
    rest: 'Northwest Territory',
  },
  { countries: 'Greenland', rest: 'Greenland' },
  {
    countries:
      'Mexico,Guatemala,Belize,Honduras,El Salvador,Nicaragua,Costa Rica,Panama,Cuba,Haiti,Dominican Rep.',
    rest: 'Central America',
  },
  { countries: 'Colombia,Venezuela,Guyana,Suriname', rest: 'Venezuela' },
  { countries: 'Brazil', rest: 'Brazil' },
  { countries: 'Ecuador,Peru,Bolivia,Paraguay', rest: 'Peru' },
  { countries: 'Argentina,Chile,Uruguay', rest: 'Argentina' },
  {
    countries:
      'Morocco,W. Sahara,Algeria,Tunisia,Mauritania,Mali,Niger,Chad,Senegal,Gambia,Guinea-Bissau,Guinea,' +
      "Sierra Leone,Liberia,Côte d'Ivoire,Burkina Faso,Ghana,Togo,Benin,Nigeria",
    rest: 'North Africa',
  },
  { countries: 'Egypt,Libya', rest: 'Egypt' },
  {
    countries: 'Sudan,S. Sudan,Eritrea,Ethiopia,Djibouti,Somalia,Somaliland,Kenya,Uganda,Tanzania',
    rest: 'East Africa',
  },
  {
    countries: 'Cameroon,Central African Rep.,Gabon,Eq. Guinea,Congo,Dem. Rep. Congo,Rwanda,Burundi',
    rest: 'Congo',
  },
  {
    countries: 'Angola,Zambia,Malawi,Mozambique,Zimbabwe,Botswana,Namibia,South Africa,Lesotho,eSwatini',
    rest: 'South Africa',
  },
  { countries: 'Madagascar', rest: 'Madagascar' },
  { countries: 'Iceland', rest: 'Iceland' },
  { countries: 'United Kingdom,Ireland', rest: 'Great Britain' },
  { countries: 'Norway,Sweden,Finland', cuts: [['Scandinavia', [2, 53, 35, 53, 35, 73, 2, 73]]] },
  {
    countries: 'Germany,Poland,Netherlands,Belgium,Luxembourg,Czechia,Slovakia,Denmark',
    rest: 'Northern Europe',
  },
  {
    countries: 'France,Spain,Portugal,Andorra',
    cuts: [
      ['Western Europe', [-12, 34, 12, 34, 12, 53, -12, 53]],
      ['Venezuela', [-57, 0, -49, 0, -49, 8, -57, 8]],
    ],
  },
  {
    countries:
      'Italy,Switzerland,Austria,Hungary,Slovenia,Croatia,Bosnia and Herz.,Serbia,Montenegro,Kosovo,Albania,' +
      'Macedonia,Greece,Bulgaria,Romania',
    rest: 'Southern Europe',
  },
  {
    countries: 'Ukraine,Belarus,Moldova,Lithuania,Latvia,Estonia,Georgia,Armenia,Azerbaijan',
    rest: 'Ukraine',
  },
  {
    countries: 'Russia',
    cuts: [
      ['', [35, 78.5, 110, 78.5, 110, 84, 35, 84]],
      ['Ukraine', [15, 38, 56, 38, 56, 54, 58, 60, 59, 65, 65, 69, 62, 72, 72, 78, 15, 78]],
      ['Ural', [50, 45, 86, 45, 86, 52, 83, 57, 84, 62, 79, 67, 80, 79, 50, 79]],
      ['Siberia', [70, 45, 102, 45, 100, 56, 106, 61, 106, 68, 113, 73, 116, 80, 70, 80]],
      ['Irkutsk', [95, 45, 129, 45, 131, 53, 128, 59, 118, 61, 106, 62, 95, 62]],
      ['Yakutsk', [100, 56, 132, 57, 139, 62, 149, 65, 155, 68, 157, 80, 100, 80]],
    ],
    rest: 'Kamchatka',
  },
  {
    countries:
      'Turkey,Syria,Lebanon,Israel,Palestine,Jordan,Iraq,Iran,Kuwait,Saudi Arabia,Yemen,Oman,United Arab Emirates,Qatar',
    rest: 'Middle East',
  },
  {
    countries: 'Kazakhstan,Uzbekistan,Turkmenistan,Tajikistan,Kyrgyzstan,Afghanistan',
    cuts: [['Ural', [70, 57, 73, 50, 78, 46, 84, 44, 90, 44, 90, 57]]],
    rest: 'Afghanistan',
  },
  { countries: 'Pakistan,India,Nepal,Bhutan,Bangladesh,Sri Lanka,Siachen Glacier', rest: 'India' },
  { countries: 'Myanmar,Thailand,Laos,Cambodia,Vietnam', rest: 'Southeast Asia' },
  { countries: 'Malaysia', cuts: [['Southeast Asia', [97, 0, 107, 0, 107, 9, 97, 9]]], rest: 'Indonesia' },
  {
    countries: 'China,Mongolia,North Korea,South Korea,Taiwan',
    cuts: [
      [
        'Mongolia',
        [96, 56, 96, 45, 102, 40, 110, 39.5, 116, 41, 120, 39, 124, 38, 125, 32, 140, 32, 140, 56],
      ],
    ],
    rest: 'China',
  },
  { countries: 'Japan', rest: 'Japan' },
  {
    countries: 'Indonesia,Brunei,Philippines,Timor-Leste,Papua New Guinea',
    cuts: [['New Guinea', [130, 3, 158, 3, 158, -13, 130, -13]]],
    rest: 'Indonesia',
  },
  {
    countries: 'Australia,New Zealand',
    cuts: [
      ['Western Australia', [110, -9, 137.5, -9, 137.5, -25, 133, -28, 132, -38, 110, -38]],
      ['Eastern Australia', [125, -9, 180, -9, 180, -49, 125, -49]],
    ],
  },
];

/** Where each territory's troops stand, in the order of the territories. */
export const CAMPS: readonly number[] = [
  -152, 65.5, -116, 65, -42, 75, -116, 54.5, -91, 53, -70.5, 52, -111, 41, -87, 36.5, -101, 22, -69, 5.5, -49,
  -11, -69, -13.5, -65, -34, 0, 19, 23, 26, 37, 7, 21, -1, 24, -21, 47.5, -20, -17.5, 67.3, -3.5, 54.5, 15,
  63.5, 39, 55.5, 14.5, 52, 0.5, 45, 20.5, 44.6, 45, 31, 64, 45, 78, 23, 102, 17, 103, 32, 112, 45.5, 140.5,
  37, 166, 65.5, 115, 56, 129, 67, 95, 65, 70, 61, 113.5, -0.5, 142, -5.5, 144.5, -27, 124, -25,
];

/** Where each region's name is written. */
export const REGION_LABELS: readonly number[] = [-146, 40, -101, -20, -7, -16, -2, 73.5, 152, 22, 96, -33];

/** The borders that cross water, each from a port in one territory to a port in the other. */
export const LANES: readonly (readonly [string, string, readonly number[]])[] = [
  ['Alaska', 'Kamchatka', [-163.5, 62, -179, 60]],
  ['Kamchatka', 'Alaska', [176, 63, 198, 60]],
  ['Northwest Territory', 'Greenland', [-70, 69.3, -50, 70.5]],
  ['Greenland', 'Ontario', [-50, 65, -64, 60.8, -80, 64.5, -85, 54.5]],
  ['Greenland', 'Quebec', [-46, 61.7, -59, 53.3]],
  ['Greenland', 'Iceland', [-35, 67.5, -22.5, 65]],
  ['Brazil', 'North Africa', [-37.5, -6.5, -12, 10.5]],
  ['North Africa', 'Western Europe', [1, 35.5, -1.8, 38.6]],
  ['North Africa', 'Southern Europe', [9.3, 36.2, 13.5, 42]],
  ['Egypt', 'Southern Europe', [22, 31.8, 22, 37.6]],
  ['East Africa', 'Madagascar', [38, -8, 48.5, -15]],
  ['East Africa', 'Middle East', [35.8, 18.5, 41.5, 22]],
  ['South Africa', 'Madagascar', [33.5, -23.5, 44.8, -23.5]],
  ['Iceland', 'Great Britain', [-17, 64.3, -4.6, 58]],
  ['Iceland', 'Scandinavia', [-15, 65.1, 8.5, 62.3]],
  ['Great Britain', 'Scandinavia', [-3, 57.1, 7, 59]],
  ['Great Britain', 'Northern Europe', [0.8, 52.4, 6.6, 52.8]],
  ['Great Britain', 'Western Europe', [-3.7, 50.8, -2.6, 48.1]],
  ['Scandinavia', 'Northern Europe', [15, 57, 18, 54.1]],
  ['Southeast Asia', 'Indonesia', [107.5, 12, 116.5, 5]],
  ['Mongolia', 'Japan', [127.5, 39, 134, 35]],
  ['Japan', 'Kamchatka', [142.7, 43.6, 136, 46.5]],
  ['Indonesia', 'New Guinea', [120.5, -2, 133, -1.3]],
  ['Indonesia', 'Western Australia', [112, -7.7, 119, -21.5]],
  ['New Guinea', 'Eastern Australia', [147.5, -8.5, 145, -18]],
  ['New Guinea', 'Western Australia', [138.7, -6, 133, -13.5]],
];
