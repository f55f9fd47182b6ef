#include "box_scene.h"

#include "random.h"

#include <algorithm>

namespace
{

const size_t clump_count = 32;
const double miniature_scale = 0.001;

// Where few move, the groups take turns.
const size_t group_count = 100;

// Gives about one pair a box.
double world_width(Layout layout, size_t dimensions, size_t box_count)
{
    auto count = double(box_count);
    double root = 1 / double(dimensions);
    switch (layout) {
    case Layout::mixed: // The mean volume within which two boxes of random sizes overlap.
        return std::pow(count / 2 * (dimensions == 2 ? 1.866e5 : 1.593e8), root);
    case Layout::floor:
        return std::sqrt(2 * count);
    case Layout::line_x:
    case Layout::line_y:
        return count;
    default:
        return std::pow(count / 2 * std::exp2(dimensions), root);
    }
}

// Turns one axis of a box in the uniform scene into what the layout asks for.
BoxScene::Path arrange(Layout layout, BoxScene::Path path, size_t box, size_t axis,
                       size_t dimensions, double width, Random &random)
{
    auto [centre, velocity, edge] = path;
    switch (layout) {
    case Layout::clustered: {
        double spread = width / std::pow(clump_count, 1 / double(dimensions)) / std::sqrt(4 * M_PI);
        double middle = Random(box % clump_count * dimensions + axis).centred(100 * width);
        return {middle + random.normal(spread), velocity, edge};
    }
    case Layout::mixed:
        return {centre, velocity, box < 4 ? width / 2 : edge};
    case Layout::floor:
        return axis == 1 ? BoxScene::Path{edge / 2, 0, edge} : path;
    case Layout::line_x:
    case Layout::line_y:
        return axis == (layout == Layout::line_x ? 0 : 1) ? path : BoxScene::Path{0, 0, edge};
    case Layout::miniature: {
        double scale = box % 2 ? miniature_scale : 1;
        return {centre * scale, velocity * scale, edge * scale};
    }
    case Layout::slabs:
        return {2 * centre, velocity, box % 100 == 0 && axis != 1 ? edge * width / 2 : edge};
    default:
        return path;
    }
}

// For how many frames, of those up to `frame`, it has been a group's turn.
int frames_of_turns(size_t group, int frame)
{
    const int cycle = int(group_count) * BoxScene::frames_per_group;
    return frame / cycle * BoxScene::frames_per_group +
           std::clamp(frame % cycle - int(group) * BoxScene::frames_per_group, 0,
                      BoxScene::frames_per_group);
}

} // namespace

BoxScene::BoxScene(Layout layout, size_t dimension_count, size_t box_count)
    : dimensions(dimension_count), count(box_count), all_move(layout != Layout::few_move),
      small_edge(layout == Layout::miniature ? float(miniature_scale) : 1),
      boxes(2 * dimensions * count)
{
    Random random(1000);
    double width = world_width(layout, dimensions, count);
    for (size_t box = 0; box < count; box++) {
        double size = layout == Layout::mixed ? std::pow(1000, random.between(0, 1)) : 1;
        for (size_t axis = 0; axis < dimensions; axis++) {
            Path path = {random.centred(width), size * random.centred(0.1),
                         size * random.between(0.5, 1.5)};
            paths.push_back(arrange(layout, path, box, axis, dimensions, width, random));
        }
        moved.push_back(uint32_t(box));
        place(box, 0);
    }
}

void BoxScene::place(size_t box, int frames_moved)
{
    for (size_t axis = 0; axis < dimensions; axis++) {
        const Path &path = paths[dimensions * box + axis];
        double centre = path.centre + frames_moved * path.velocity;
        boxes[2 * dimensions * box + axis] = float(centre - path.edge / 2);
        boxes[2 * dimensions * box + dimensions + axis] = float(centre + path.edge / 2);
    }
}

void BoxScene::go_to(int frame)
{
    if (all_move) {
        for (size_t box = 0; box < count; box++)
            place(box, frame);
        return;
    }
    moved.clear();
    for (size_t group = 0; group < group_count; group++) {
        int frames = frames_of_turns(group, frame);
        bool is_moving = frame > 0 && frames != frames_of_turns(group, frame - 1);
        if (!is_moving && frames == frames_of_turns(group, current_frame))
            continue;
        for (size_t box = group; box < count; box += group_count) {
            place(box, frames);
            if (is_moving)
                moved.push_back(uint32_t(box));
        }
    }
    current_frame = frame;
}
