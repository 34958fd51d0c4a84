extern lofx_chain *chain;
extern lofx_vec3 blast;
extern lofx_color mud;
extern unsigned texture_name;
