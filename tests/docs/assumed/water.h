extern lofx_water *water;
extern lofx_world_desc world_desc;
extern lofx_effect *splash;
extern lofx_event event;
extern lofx_vec3 stone, was, is, boat;
extern float mouse_x, mouse_y;
void draw_level(const lofx_camera *view);
