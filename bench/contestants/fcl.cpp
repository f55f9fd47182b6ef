// FCL's dynamic tree, refitted each frame. It is in double, the form that the library ships.
#include "pairs.h"

#include <deque>
#include <fcl/broadphase/broadphase_dynamic_AABB_tree.h>
#include <fcl/geometry/shape/sphere.h>

namespace
{

// Takes its bounds as given, so that no time goes on deriving them from a shape.
struct Object : fcl::CollisionObjectd {
    using fcl::CollisionObjectd::aabb;
    using fcl::CollisionObjectd::CollisionObject;
};

class FclTree : public PeerFinder
{
  public:
    explicit FclTree(const BoxScene &boxes) : PeerFinder(boxes)
    {
        auto unused_shape = std::make_shared<fcl::Sphered>(1);
        std::vector<fcl::CollisionObjectd *> all;
        for (size_t box = 0; box < scene.count; box++) {
            objects.emplace_back(unused_shape).setUserData(handle_of(box));
            all.push_back(place(box));
        }
        tree.registerObjects(all);
    }

  private:
    Object *place(size_t box)
    {
        objects[box].aabb.min_ = in_3d<fcl::Vector3d>(scene.min(box));
        objects[box].aabb.max_ = in_3d<fcl::Vector3d>(scene.max(box));
        return &objects[box];
    }

    static bool collect(fcl::CollisionObjectd *a, fcl::CollisionObjectd *b, void *context)
    {
        auto *self = static_cast<FclTree *>(context);
        self->offer(self->box_of(a->getUserData()), self->box_of(b->getUserData()));
        return false;
    }

    void offer_candidates() override
    {
        moved.clear();
        for (uint32_t box : scene.moved)
            moved.push_back(place(box));
        if (scene.all_move)
            tree.update();
        else
            tree.update(moved);
        tree.collide(this, collect);
    }

    std::deque<Object> objects;
    std::vector<fcl::CollisionObjectd *> moved;
    fcl::DynamicAABBTreeCollisionManagerd tree;
};

} // namespace

std::unique_ptr<PairFinder> make_fcl_tree(const BoxScene &scene)
{
    return std::make_unique<FclTree>(scene);
}
