import * as migration_20270102_054228_initial from './20270102_054228_initial';

export const migrations = [
  {
    up: migration_20270102_054228_initial.up,
    down: migration_20270102_054228_initial.down,
    name: '20270102_054228_initial'
  },
];
