int advance(const unsigned char *old, unsigned char *new, int w, int h, int rb, unsigned rules)
{
    int delete = 0;
    for (int y = 0; y < h; y++) for (int x = 0; x < w; x++) {
        int this = old[y * rb + x / 8] >> (7 - x % 8) & 1, class = 15 * this;
        for (int j = -1; j <= 1; j++) for (int i = -1; i <= 1; i++) {
            int u = x + i < 0 ? w - 1 : x + i == w ? 0 : x + i, v = y + j < 0 ? h - 1 : y + j == h ? 0 : y + j;
            class += old[v * rb + (u >> 3)] >> (7 - (u & 7)) & 1;
        }
        if (rules >> class & 1) new[y * rb + x / 8] ^= 128 >> x % 8, delete = 1;
    }
    return delete;
}
