#include "shell.h"

#include <stb_image_write.h>
#include <stdio.h>

ShellSuite(filter);

/* Wider than one of the program's tiles, and no power of two. */
static picture write_inputs(void) {
    const picture image = picture_create(523, 41);
    for (size_t i = 0; i < picture_area(&image) * 3; i++) {
        image.pixels[i] = (uint8_t)(i * i / 7 + i);
    }
    cr_assert(picture_save(&image, "in.png"));
    cr_assert(stbi_write_bmp("in.bmp", image.width, image.height, 3, image.pixels));
    cr_assert(stbi_write_tga("in.tga", image.width, image.height, 3, image.pixels));
    cr_assert(stbi_write_jpg("in.jpg", image.width, image.height, 3, image.pixels, 90));
    FILE *file = fopen("in.ppm", "wb");
    fprintf(file, "P6\n%d %d\n255\n", image.width, image.height);
    fwrite(image.pixels, 3, picture_area(&image), file);
    fclose(file);
    return image;
}

Test(filter, at_zero_strength_gives_back_any_format_exactly) {
    picture image = write_inputs();
    const char *printed = succeeds("for each in png:gl1 bmp:gles1 tga:gles2 ppm:gl3; do"
                                   " lofx filter in.${each%:*} -o out.png --gl ${each#*:} --effect "
                                   "fisheye --set fisheye.strength=0"
                                   " && lofx diff in.png out.png --min-psnr 1000 || exit 1; done");
    expect_text(printed, "passes 0, captures 0, draw calls 0, fill 0.00 screens");
    succeeds("lofx filter in.jpg -o out.png --effect glow --set glow.strength=0"
             " && lofx diff in.jpg out.png --min-psnr 1000");
    picture_destroy(&image);
}

Test(filter, runs_effects_in_order_however_they_are_listed) {
    picture image = write_inputs();
    expect_text(
        succeeds("lofx filter in.png -o a.png --effect fisheye chromatic_aberration vignette"),
        "passes 1, captures 1,");
    succeeds("lofx filter --effect fisheye --effect=chromatic_aberration vignette in.png -o b.png "
             "&& cmp a.png b.png");
    succeeds("lofx filter in.png -o b.png --effect vignette fisheye chromatic_aberration && ! cmp "
             "-s a.png b.png");
    succeeds("lofx filter in.png -o a.png --effect heat_haze &&"
             " lofx filter in.png -o b.png --effect heat_haze --time 0.1 && ! cmp -s a.png b.png");
    picture_destroy(&image);
}

Test(filter, a_lower_quality_gives_another_picture_much_like_it) {
    succeeds("lofx render fire --size 320x240 -o in.png && for q in 0 1; do"
             " lofx filter in.png -o $q.png --effect tilt_shift fisheye --quality $q || exit 1;"
             " done && ! cmp -s 0.png 1.png && lofx diff 0.png 1.png --min-psnr 35");
}

Test(filter, bad_input_is_named_and_leaves_the_output_alone) {
    static const char *const formats[] = {"png", "jpg", "bmp", "tga", "ppm"};
    picture image = write_inputs();
    write_file("out.png", "precious");
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        char command[128];
        snprintf(command, sizeof command,
                 "head -c -200 in.%s >cut && lofx filter cut -o out.png --effect glow", formats[i]);
        fails(command, 1, "cut: the image is damaged or cut short");
    }
    write_file("huge.ppm", "P6\n30000 20000\n255\n");
    write_file("notes.txt", "This is no picture.\n");
    write_file("empty.png", "");
    fails("lofx filter huge.ppm -o out.png --effect glow", 1,
          "30000x20000; a side must be from 1 to 8192");
    fails("lofx filter notes.txt -o out.png --effect glow", 1, "notes.txt: not an image");
    fails("lofx filter empty.png -o out.png --effect glow", 1, "empty.png: not an image");
    fails("lofx filter absent.png -o out.png --effect glow", 1, "absent.png: No such file");
    fails("lofx filter . -o out.png --effect glow", 1, "Is a directory");
    fails("lofx filter in.png -o out.png --effect tiltshift", 1, "\"tilt_shift\"");
    fails("lofx filter in.png -o out.png --effect glow --set glow.strength=9", 1, "strength");
    fails("lofx filter in.png -o out.png --effect glow --set fisheye.strength=0", 1, "fisheye");
    fails("lofx filter in.png -o out.png", 2, "filter needs");
    cr_expect_str_eq(succeeds("cat out.png"), "precious");
    picture_destroy(&image);
}

Test(filter, scenes_take_set_and_without_and_list_names_the_effects) {
    expect_text(succeeds("lofx list"), "  chromatic_aberration ");
    succeeds(
        "lofx render miniature --size 96x96 -o a.png --without tilt_shift &&"
        " lofx render miniature --size 96x96 -o b.png --set tilt_shift.blur=0 && cmp a.png b.png &&"
        " lofx render miniature --size 96x96 -o b.png && ! cmp -s a.png b.png");
}

Test(filter, takes_a_picture_wider_than_a_pbuffer_on_the_oldest_and_newest_profiles) {
    succeeds("lofx render smoke --size 5000x40 -o wide.png");
    succeeds("for gl in gl1 gles1 gles2 gl3; do lofx filter wide.png -o $gl.png --gl $gl --effect "
             "tilt_shift"
             " --effect fisheye && lofx diff gl1.png $gl.png --min-psnr 40 || exit 1; done");
    cr_expect_eq(run("lofx diff wide.png gl3.png --min-psnr 40").status, 1);
    picture result = read_picture("gl3.png");
    cr_expect(result.width == 5000 && result.height == 40);
    picture_destroy(&result);
}
