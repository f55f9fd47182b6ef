// Bullet's two broad phases: the incremental axis sweep and the dynamic tree.
#include "pairs.h"

#include <BulletCollision/BroadphaseCollision/btAxisSweep3.h>
#include <BulletCollision/BroadphaseCollision/btDbvtBroadphase.h>

namespace
{

class BulletFinder : public PeerFinder
{
  public:
    using PeerFinder::PeerFinder;

  protected:
    btVector3 min(size_t box) const { return in_3d<btVector3>(scene.min(box)); }
    btVector3 max(size_t box) const { return in_3d<btVector3>(scene.max(box)); }

    void add_boxes()
    {
        for (size_t box = 0; box < scene.count; box++)
            proxies.push_back(broad->createProxy(min(box), max(box), BOX_SHAPE_PROXYTYPE,
                                                 handle_of(box), btBroadphaseProxy::DefaultFilter,
                                                 btBroadphaseProxy::AllFilter, nullptr));
    }

    void offer_candidates() override
    {
        for (uint32_t box : scene.moved)
            broad->setAabb(proxies[box], min(box), max(box), nullptr);
        broad->calculateOverlappingPairs(nullptr);
        const btBroadphasePairArray &kept =
            broad->getOverlappingPairCache()->getOverlappingPairArray();
        for (int i = 0; i < kept.size(); i++)
            offer(box_of(kept[i].m_pProxy0->m_clientObject),
                  box_of(kept[i].m_pProxy1->m_clientObject));
    }

    std::unique_ptr<btBroadphaseInterface> broad;
    std::vector<btBroadphaseProxy *> proxies;
};

class BulletSweep : public BulletFinder
{
  public:
    explicit BulletSweep(const BoxScene &boxes) : BulletFinder(boxes)
    {
        btVector3 low = min(0), high = max(0);
        for (size_t box = 0; box < scene.count; box++) {
            low.setMin(min(box));
            high.setMax(max(box));
        }
        btVector3 room = (high - low) / 2 + btVector3(1, 1, 1);
        const bool without_ray_tree = true;
        broad = std::make_unique<bt32BitAxisSweep3>(low - room, high + room, unsigned(scene.count),
                                                    nullptr, without_ray_tree);
        add_boxes();
    }
};

class BulletTree : public BulletFinder
{
  public:
    explicit BulletTree(const BoxScene &boxes) : BulletFinder(boxes)
    {
        gDbvtMargin = 0.05f * scene.small_edge;
        auto tree = std::make_unique<btDbvtBroadphase>();
        // One pass of tree against tree, rather than a query for each box that leaves its margin.
        tree->m_deferedcollide = scene.all_move;
        tree->setVelocityPrediction(1);
        btDbvtBroadphase &trees = *tree;
        broad = std::move(tree);
        add_boxes();
        // Boxes at rest pass to a second tree, which is best built once they all have.
        if (!scene.all_move)
            for (int stage = 0; stage <= btDbvtBroadphase::STAGECOUNT; stage++)
                trees.calculateOverlappingPairs(nullptr);
        trees.optimize();
        trees.m_fupdates = 0;
    }

    // `destroyProxy` would search all the pairs for each box.
    ~BulletTree() override
    {
        for (btBroadphaseProxy *proxy : proxies)
            btAlignedFree(proxy);
    }
};

} // namespace

std::unique_ptr<PairFinder> make_bullet_sweep(const BoxScene &scene)
{
    return std::make_unique<BulletSweep>(scene);
}

std::unique_ptr<PairFinder> make_bullet_tree(const BoxScene &scene)
{
    return std::make_unique<BulletTree>(scene);
}
