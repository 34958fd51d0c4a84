/* Plays the tutorial's game, which has no code for tests. Preloaded, it stands in for GLFW's clock
   and keyboard, saves one frame as shot.png, and closes the window. */
#include <GLFW/glfw3.h>
#include <stb_image_write.h>

enum { WIDTH = 960, HEIGHT = 540, FPS = 30, UP_FRAMES = 24, LAST_FRAME = 65 };

static int frame;

double glfwGetTime(void) { return (double)frame / FPS; }

int glfwGetKey(GLFWwindow *window, int key) {
    (void)window;
    return key == GLFW_KEY_LEFT || (key == GLFW_KEY_UP && frame < UP_FRAMES);
}

void glfwSwapBuffers(GLFWwindow *window) {
    static unsigned char pixels[WIDTH * HEIGHT * 3];
    if (++frame == LAST_FRAME) {
        glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, pixels);
        stbi_flip_vertically_on_write(1);
        stbi_write_png("shot.png", WIDTH, HEIGHT, 3, pixels, WIDTH * 3);
        glfwSetWindowShouldClose(window, GLFW_TRUE);
    }
    /* Nobody sees the frames before, so they need not fill any pixels. */
    glScissor(0, 0, frame + 1 < LAST_FRAME ? 1 : WIDTH, HEIGHT);
    glEnable(GL_SCISSOR_TEST);
}
