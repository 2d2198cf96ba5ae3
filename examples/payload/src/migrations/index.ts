import * as migration_20270102_083059_initial from './20270102_083059_initial';

export const migrations = [
  {
    up: migration_20270102_083059_initial.up,
    down: migration_20270102_083059_initial.down,
    name: '20270102_083059_initial'
  },
];
