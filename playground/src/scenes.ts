import type { Host, Scene } from './shell/scene.ts';

interface Entry {
  title: string;
  summary: string;
  hint: string;
  load(): Promise<{ default: new (host: Host) => Scene }>;
}

/** Each scene's code is fetched when it is first shown. */
export const scenes = {
  crowd: {
    title: 'Crowd',
    summary: 'Every impact between up to 200,000 balls, resolved in the order in which it happens.',
    hint: 'Move the pointer through the crowd. Brighter balls are faster.',
    load: () => import('./crowd/scene.ts'),
  },
  arena: {
    title: 'Arena',
    summary: 'A BSP cuts the level into convex sectors, so a body tests only the walls near it.',
    hint: 'Drag to draw a wall.',
    load: () => import('./arena/scene.ts'),
  },
  platformer: {
    title: 'Platformer',
    summary:
      'The mover goes where it is told, as far as the level lets it, and says what it touches.',
    hint: 'Take the lift to the flag.',
    load: () => import('./platformer/scene.ts'),
  },
  room: {
    title: 'Room',
    summary: 'A level of triangles. Their boundaries stop spheres, and fold decals round corners.',
    hint: 'Click or tap to scorch. Drag the green region to move it, or anything else to look round.',
    load: () => import('./room/scene.ts'),
  },
} satisfies Record<string, Entry>;

export type SceneName = keyof typeof scenes;
