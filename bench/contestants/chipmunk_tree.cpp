// Chipmunk's tree on its own. It fattens boxes along their paths and keeps their pairs.
#include "pairs.h"

#include <chipmunk/chipmunk.h>

namespace
{

class ChipmunkFinder : public PeerFinder
{
  public:
    explicit ChipmunkFinder(const BoxScene &boxes) : PeerFinder(boxes)
    {
        cpBBTreeSetVelocityFunc(tree, get_velocity);
        objects.reserve(scene.count);
        for (uint32_t box = 0; box < scene.count; box++)
            cpSpatialIndexInsert(tree, &objects.emplace_back(Object{&scene, box}), box);
    }

    ~ChipmunkFinder() override { cpSpatialIndexFree(tree); }

  private:
    // Chipmunk's callbacks for one box have no context.
    struct Object {
        const BoxScene *scene;
        uint32_t box;
    };

    static cpBB get_bounds(void *object)
    {
        auto [owner, box] = *static_cast<Object *>(object);
        return cpBBNew(owner->min(box)[0], owner->min(box)[1], owner->max(box)[0],
                       owner->max(box)[1]);
    }

    static cpVect get_velocity(void *object)
    {
        const double frames_per_second = 60;
        auto [owner, box] = *static_cast<Object *>(object);
        return cpvmult(cpv(owner->move_per_frame(box, 0), owner->move_per_frame(box, 1)),
                       frames_per_second);
    }

    static cpCollisionID collect(void *a, void *b, cpCollisionID id, void *context)
    {
        auto *self = static_cast<ChipmunkFinder *>(context);
        const Object *first = self->objects.data();
        self->offer(uint32_t(static_cast<Object *>(a) - first),
                    uint32_t(static_cast<Object *>(b) - first));
        return id;
    }

    // The only way to the pairs, and it looks at every box.
    void offer_candidates() override { cpSpatialIndexReindexQuery(tree, collect, this); }

    std::vector<Object> objects;
    cpSpatialIndex *tree = cpBBTreeNew(get_bounds, nullptr);
};

} // namespace

std::unique_ptr<PairFinder> make_chipmunk_tree(const BoxScene &scene)
{
    return std::make_unique<ChipmunkFinder>(scene);
}
