// Box2D's tree. It reports only the pairs of boxes that left their fattened bounds, so the rest
// are kept here, as its own contact manager keeps them.
#include "pairs.h"

#include <algorithm>
#include <box2d/b2_broad_phase.h>

namespace
{

class Box2dTree : public PeerFinder
{
  public:
    explicit Box2dTree(const BoxScene &boxes) : PeerFinder(boxes), is_refiled(scene.count)
    {
        for (size_t box = 0; box < scene.count; box++)
            proxies.push_back(broad.CreateProxy(bounds(box), handle_of(box)));
        broad.UpdatePairs(this);
    }

    // Box2D calls this by name.
    void AddPair(void *a, void *b) { kept.push_back({box_of(a), box_of(b)}); }

  private:
    // Box2D's margin is a fixed length, so the scene is scaled to suit it.
    b2Vec2 scaled(float x, float y) const { return {x * scale, y * scale}; }

    b2AABB bounds(size_t box) const
    {
        return {scaled(scene.min(box)[0], scene.min(box)[1]),
                scaled(scene.max(box)[0], scene.max(box)[1])};
    }

    void move(uint32_t box)
    {
        b2AABB before = broad.GetFatAABB(proxies[box]);
        broad.MoveProxy(proxies[box], bounds(box),
                        scaled(scene.move_per_frame(box, 0), scene.move_per_frame(box, 1)));
        const b2AABB &after = broad.GetFatAABB(proxies[box]);
        is_refiled[box] =
            before.lowerBound != after.lowerBound || before.upperBound != after.upperBound;
    }

    void offer_candidates() override
    {
        for (uint32_t box : scene.moved)
            move(box);
        auto is_stale = [&](carom_pair pair) { return is_refiled[pair.a] || is_refiled[pair.b]; };
        kept.erase(std::remove_if(kept.begin(), kept.end(), is_stale), kept.end());
        broad.UpdatePairs(this);
        for (uint32_t box : scene.moved)
            is_refiled[box] = false;
        for (carom_pair pair : kept)
            offer(pair.a, pair.b);
    }

    const float scale = 1 / scene.small_edge;
    b2BroadPhase broad;
    std::vector<int32> proxies;
    std::vector<uint8_t> is_refiled;
    std::vector<carom_pair> kept;
};

} // namespace

std::unique_ptr<PairFinder> make_box2d_tree(const BoxScene &scene)
{
    return std::make_unique<Box2dTree>(scene);
}
