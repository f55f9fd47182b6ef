// Carom's broad phase, in either dimension.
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
    }

DESCRIBE_API(Api2, carom2);
DESCRIBE_API(Api3, carom3);

template <class Api> class Broad : public CaromFinder
{
  public:
    Broad(const BoxScene &scene, const carom_broad_def &def)
        : boxes(reinterpret_cast<const typename Api::Bounds *>(scene.boxes.data())),
          count(scene.count)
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

} // namespace

std::unique_ptr<CaromFinder> make_carom_broad(const BoxScene &scene, const carom_broad_def &def)
{
    if (scene.dimensions == 2)
        return std::make_unique<Broad<Api2>>(scene, def);
    return std::make_unique<Broad<Api3>>(scene, def);
}
