/* The pool scene, from the shell and under the pointer. */
#include "desktop.h"

/* With nothing stirring, and water that soon settles. */
#define QUIET_POOL                                                                                 \
    " pool --size " DESKTOP_SIZE " --without rain --set swimmer.speed=0"                           \
    " --set water.swell_height=0 --set water.damping=1.5 --set water.resolution=96"

#define SAME_DB 50

static void open_quiet_pool(void) {
    succeeds("lofx render -o calm.png --time 0" QUIET_POOL);
    desktop_start("lofx view" QUIET_POOL);
    wait_for_title("lofx: pool - .*");
    desktop_input("key h");
    wait_for_picture("calm.png", SAME_DB);
}

DesktopSuite(pool_window);

/* It is stepped to the ripples and paused there, so that they cannot pass unseen. */
Test(pool_window, a_click_drops_something_in_and_the_water_settles) {
    open_quiet_pool();
    desktop_input("key space mousemove 250 230 click 1 key --repeat 15 period");
    wait_for_change("calm.png", 38);
    desktop_input("key space");
    wait_for_picture("calm.png", SAME_DB);
    desktop_quit();
}

/* The press is on dry land, so only the duck can change the picture. */
Test(pool_window, a_drag_leads_the_duck) {
    open_quiet_pool();
    desktop_input("mousemove 300 30 mousedown 1 mousemove 200 250");
    wait_for_change("calm.png", 28);
    desktop_input("mouseup 1 key r");
    wait_for_picture("calm.png", SAME_DB);
    desktop_quit();
}

ShellSuite(pool);

Test(pool, has_a_swimmer_and_rain_that_each_stir_the_water) {
    succeeds(
        "pool() { lofx render pool --size 320x180 --time 3 --without particles"
        " --set water.swell_height=0 \"$@\"; }; "
        "pool -o swum.png --without rain && pool -o unswum.png --without rain --without water &&"
        "pool -o wet.png --without swimmer && pool -o dry.png --without swimmer --without rain");
    cr_expect_eq(run("lofx diff swum.png unswum.png --min-psnr 35").status, 1);
    cr_expect_eq(run("lofx diff wet.png dry.png --min-psnr 45").status, 1);
}

Test(pool, refuses_bad_water) {
    fails("lofx render pool -o out.png --set water.wave_speed=-1", 1, "wave_speed");
    fails("lofx render pool -o out.png --set 'water.up=[1,0,0]'", 1, "parallel");
}
