2c: "46 birth rules and 46 survival rules: 46 x 46 = 2116"
2d: 189
