// Embree's triangles, in its robust mode, one ray at a time.
#include "casts_3d.h"
#include "embree_api.h"

#include <algorithm>

namespace
{

// Making a device is no part of building a level, so all share one.
RTCDevice shared_device()
{
    static std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)> device(
        rtcNewDevice("threads=1"), rtcReleaseDevice);
    return device.get();
}

template <class Item>
void fill_buffer(RTCGeometry geometry, RTCBufferType type, RTCFormat format,
                 const std::vector<Item> &items)
{
    const size_t stride = 12;
    void *buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, stride,
                                           items.size() * sizeof(Item) / stride);
    std::copy(items.begin(), items.end(), static_cast<Item *>(buffer));
}

class EmbreeMesh : public MeshCaster
{
  public:
    explicit EmbreeMesh(const Mesh &mesh)
    {
        RTCGeometry geometry = rtcNewGeometry(shared_device(), RTC_GEOMETRY_TYPE_TRIANGLE);
        fill_buffer(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.vertices);
        fill_buffer(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.indices);
        rtcCommitGeometry(geometry);
        rtcAttachGeometry(scene, geometry);
        rtcReleaseGeometry(geometry);
        rtcSetSceneFlags(scene, RTC_SCENE_FLAG_ROBUST);
        rtcCommitScene(scene);
    }

    ~EmbreeMesh() override { rtcReleaseScene(scene); }

    void cast(Probe, const std::vector<MeshCast> &casts, float *fractions) const override
    {
        for (const auto &[start, move] : casts) {
            RTCRayHit query;
            query.ray = {start.x, start.y, start.z, 0, move.x, move.y, move.z, 0, 1, ~0u, 0, 0};
            query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
            intersect(scene, query);
            *fractions++ = query.ray.tfar;
        }
    }

  private:
    RTCScene scene = rtcNewScene(shared_device());
};

} // namespace

std::unique_ptr<MeshCaster> make_embree_mesh(const Mesh &mesh)
{
    return std::make_unique<EmbreeMesh>(mesh);
}
