// Embree's tree over user geometry, refitted each frame and collided with itself.
#include "embree_api.h"
#include "pairs.h"

namespace
{

class EmbreeTree : public PeerFinder
{
  public:
    explicit EmbreeTree(const BoxScene &boxes) : PeerFinder(boxes)
    {
        rtcSetSceneFlags(tree, RTC_SCENE_FLAG_DYNAMIC);
        rtcSetSceneBuildQuality(tree, RTC_BUILD_QUALITY_LOW);
        rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_REFIT);
        rtcSetGeometryUserPrimitiveCount(geometry, unsigned(scene.count));
        rtcSetGeometryUserData(geometry, this);
        rtcSetGeometryBoundsFunction(geometry, get_bounds, nullptr);
        rtcAttachGeometry(tree, geometry);
        commit();
    }

    ~EmbreeTree() override
    {
        rtcReleaseGeometry(geometry);
        rtcReleaseScene(tree);
        rtcReleaseDevice(device);
    }

  private:
    struct Corner {
        float x, y, z;
    };

    static void get_bounds(const RTCBoundsFunctionArguments *query)
    {
        const auto *self = static_cast<const EmbreeTree *>(query->geometryUserPtr);
        auto min = self->in_3d<Corner>(self->scene.min(query->primID));
        auto max = self->in_3d<Corner>(self->scene.max(query->primID));
        *query->bounds_o = {min.x, min.y, min.z, 0, max.x, max.y, max.z, 0};
    }

    // Each pair comes in both orders.
    static void collect(void *self, RTCCollision *collisions, unsigned count)
    {
        for (unsigned i = 0; i < count; i++)
            if (collisions[i].primID0 < collisions[i].primID1)
                static_cast<EmbreeTree *>(self)->offer(collisions[i].primID0,
                                                       collisions[i].primID1);
    }

    void commit()
    {
        rtcCommitGeometry(geometry);
        rtcCommitScene(tree);
    }

    void offer_candidates() override
    {
        commit();
        rtcCollide(tree, tree, collect, this);
    }

    RTCDevice device = rtcNewDevice("threads=1");
    RTCScene tree = rtcNewScene(device);
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_USER);
};

} // namespace

std::unique_ptr<PairFinder> make_embree_tree(const BoxScene &scene)
{
    return std::make_unique<EmbreeTree>(scene);
}
