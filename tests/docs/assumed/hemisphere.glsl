uniform vec3 albedo, u_up, u_sky, u_ground;
varying vec3 v_normal;
