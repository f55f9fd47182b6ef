// Chipmunk's space: its step and its segment query.
#include "casts_2d.h"
#include "step_2d.h"

#include <chipmunk/chipmunk.h>
#include <chipmunk/chipmunk_structs.h>

namespace
{

cpVect to_chipmunk(carom2_vec v) { return cpv(v.x, v.y); }
carom2_vec to_carom(cpVect v) { return {float(v.x), float(v.y)}; }

// A space that owns what is put in it.
struct Space {
    Space() = default;
    Space(const Space &) = delete;
    Space &operator=(const Space &) = delete;

    ~Space()
    {
        cpSpaceFree(space);
        for (cpShape *shape : shapes)
            cpShapeFree(shape);
        for (cpBody *body : bodies)
            cpBodyFree(body);
    }

    void add(cpShape *shape, double elasticity)
    {
        cpShapeSetElasticity(shape, elasticity);
        shapes.push_back(cpSpaceAddShape(space, shape));
    }

    void add_walls(const Arena &arena, double radius, double elasticity)
    {
        auto end = [&](size_t i) { return to_chipmunk(arena.vertices[arena.indices[i]]); };
        for (size_t i = 0; i < arena.indices.size(); i += 2)
            add(cpSegmentShapeNew(cpSpaceGetStaticBody(space), end(i), end(i + 1), radius),
                elasticity);
    }

    cpSpace *space = cpSpaceNew();
    std::vector<cpShape *> shapes;
    std::vector<cpBody *> bodies;
};

cpShape *make_shape(cpBody *body, const carom2_shape &shape)
{
    cpVect half = to_chipmunk(shape.half);
    if (shape.kind == CAROM_SHAPE_CAPSULE)
        return cpSegmentShapeNew(body, cpvneg(half), half, shape.radius);
    if (shape.kind == CAROM_SHAPE_BOX)
        return cpBoxShapeNew(body, 2 * half.x, 2 * half.y, shape.radius);
    return cpCircleShapeNew(body, shape.radius, cpvzero);
}

class ChipmunkStepper : public Stepper
{
  public:
    ChipmunkStepper(const Crowd &crowd, ChipmunkIndex index)
    {
        // Smaller cells file each circle more often; larger ones hold more circles that are apart.
        const double cell_width = 6 * body_radius;
        if (index == ChipmunkIndex::hash)
            cpSpaceUseSpatialHash(owned.space, cell_width, int(3 * crowd.bodies.size()));
        // The solver keeps its ten passes: with fewer it is no faster here, and loses energy.
        cpSpaceSetGravity(owned.space, to_chipmunk(crowd.gravity));

        // Chipmunk multiplies the elasticities of two shapes.
        double elasticity = std::sqrt(crowd.restitution);
        owned.add_walls(crowd.arena, 0, elasticity);
        for (const Body &start : crowd.bodies) {
            cpBody *body = cpSpaceAddBody(owned.space, cpBodyNew(start.mass, INFINITY));
            cpBodySetPosition(body, to_chipmunk(start.position));
            cpBodySetVelocity(body, to_chipmunk(start.velocity));
            owned.bodies.push_back(body);
            cpBodySetAngle(body, std::atan2(start.rotation.sin, start.rotation.cos));
            owned.add(make_shape(body, start.shape), elasticity);
        }
    }

    void step() override { cpSpaceStep(owned.space, step_duration); }

    std::vector<Body> bodies() const override
    {
        std::vector<Body> states;
        for (const cpBody *body : owned.bodies)
            states.push_back({to_carom(cpBodyGetPosition(body)), to_carom(cpBodyGetVelocity(body)),
                              float(cpBodyGetMass(body))});
        return states;
    }

  private:
    Space owned;
};

class ChipmunkCaster : public Caster
{
  public:
    ChipmunkCaster(const Arena &arena, float radius, ChipmunkTree tree)
    {
        owned.add_walls(arena, radius, 0);
        if (tree == ChipmunkTree::optimised)
            cpBBTreeOptimize(owned.space->staticShapes);
    }

    void cast(const std::vector<Cast> &casts, float *fractions) const override
    {
        for (const Cast &each : casts) {
            cpVect start = to_chipmunk(each.start), end = cpvadd(start, to_chipmunk(each.move));
            cpSegmentQueryInfo hit;
            cpSpaceSegmentQueryFirst(owned.space, start, end, 0, CP_SHAPE_FILTER_ALL, &hit);
            *fractions++ = float(hit.alpha);
        }
    }

  private:
    Space owned;
};

} // namespace

std::unique_ptr<Stepper> make_chipmunk_stepper(const Crowd &crowd, ChipmunkIndex index)
{
    return std::make_unique<ChipmunkStepper>(crowd, index);
}

std::unique_ptr<Caster> make_chipmunk_caster(const Arena &arena, float radius, ChipmunkTree tree)
{
    return std::make_unique<ChipmunkCaster>(arena, radius, tree);
}
