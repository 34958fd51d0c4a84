#include "../../../examples/sdl_renderer/adapter.h"

extern unsigned stages;
extern SDL_Renderer *renderer;
extern SDL_Texture *frame;
extern sdl_adapter *adapter;

void run(const lofx_command *command);
void draw_the_game(void);
