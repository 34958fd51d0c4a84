extern lofx_vec3 toward_the_sun;
extern struct car { float matrix[16]; } * cars;
extern int car_count;
extern lofx_scene *fx;
extern lofx_geometry geometry;
