extern lofx_scene *fx;
extern lofx_geometry geometry;
