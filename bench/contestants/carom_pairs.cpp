// Carom's broad phase and kept set, in either dimension.
#include "harness.h"
#include "pairs.h"

#include <carom/carom2.h>
#include <carom/carom3.h>

namespace
{

#define DESCRIBE_API(Api, prefix)                                                                  \
    struct Api {                                                                                   \
        using Bounds = prefix##_bounds;                                                            \
        using Broad = prefix##_broad;                                                              \
        static constexpr auto broad_create = prefix##_broad_create;                                \
        static constexpr auto broad_destroy = prefix##_broad_destroy;                              \
        static constexpr auto broad_find_pairs = prefix##_broad_find_pairs;                        \
        static constexpr auto broad_get_stats = prefix##_broad_get_stats;                          \
        using Set = prefix##_box_set;                                                              \
        static constexpr auto set_create = prefix##_box_set_create;                                \
        static constexpr auto set_destroy = prefix##_box_set_destroy;                              \
        static constexpr auto set_add = prefix##_box_set_add;                                      \
        static constexpr auto set_move = prefix##_box_set_move;                                    \
        static constexpr auto set_update = prefix##_box_set_update;                                \
    }

DESCRIBE_API(Api2, carom2);
DESCRIBE_API(Api3, carom3);

template <class Api> const typename Api::Bounds *boxes_of(const BoxScene &scene)
{
    return reinterpret_cast<const typename Api::Bounds *>(scene.boxes.data());
}

template <class Api> class Broad : public CaromFinder
{
  public:
    Broad(const BoxScene &scene, const carom_broad_def &def)
        : boxes(boxes_of<Api>(scene)), count(scene.count)
    {
        check(Api::broad_create(&def, &broad));
    }

    ~Broad() override { Api::broad_destroy(broad); }

    PairList find() override
    {
        PairList list = {};
        check(Api::broad_find_pairs(broad, boxes, count, &list.pairs, &list.count));
        return list;
    }

    size_t bytes() const override { return Api::broad_get_stats(broad)->bytes; }

  private:
    const typename Api::Bounds *boxes;
    size_t count;
    typename Api::Broad *broad = nullptr;
};

template <class Api> class KeptSet : public PairFinder
{
  public:
    KeptSet(const BoxScene &boxes, const carom_broad_def &def) : scene(boxes)
    {
        check(Api::set_create(&def, &set));
        uint32_t id = 0; // The same as the index, since nothing is removed.
        for (size_t box = 0; box < scene.count; box++)
            check(Api::set_add(set, boxes_of<Api>(scene)[box], nullptr, &id));
    }

    ~KeptSet() override { Api::set_destroy(set); }

    PairList find() override
    {
        for (uint32_t box : scene.moved)
            check(Api::set_move(set, box, boxes_of<Api>(scene)[box]));
        const carom_pair_changes *changes = nullptr;
        check(Api::set_update(set, &changes));
        return {changes->pairs, changes->pair_count};
    }

  private:
    const BoxScene &scene;
    typename Api::Set *set = nullptr;
};

} // namespace

std::unique_ptr<CaromFinder> make_carom_broad(const BoxScene &scene, const carom_broad_def &def)
{
    if (scene.dimensions == 2)
        return std::make_unique<Broad<Api2>>(scene, def);
    return std::make_unique<Broad<Api3>>(scene, def);
}

std::unique_ptr<PairFinder> make_carom_set(const BoxScene &scene, const carom_broad_def &def)
{
    if (scene.dimensions == 2)
        return std::make_unique<KeptSet<Api2>>(scene, def);
    return std::make_unique<KeptSet<Api3>>(scene, def);
}
