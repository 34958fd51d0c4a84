extern unsigned depth_texture_name;
