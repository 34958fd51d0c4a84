extern const uint8_t *tiles;
extern int columns, rows;
void draw_own_layer(int layer);
