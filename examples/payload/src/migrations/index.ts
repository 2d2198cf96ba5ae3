import * as migration_20270101_111347_initial from './20270101_111347_initial';

export const migrations = [
  {
    up: migration_20270101_111347_initial.up,
    down: migration_20270101_111347_initial.down,
    name: '20270101_111347_initial'
  },
];
