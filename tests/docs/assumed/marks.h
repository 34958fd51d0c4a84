extern lofx_marks *marks;
extern lofx_event hit;
extern struct wheel {
    bool skidding;
    lofx_vec3 contact;
    float slip;
    lofx_trail trail;
} * wheel;
