"use strict";
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
