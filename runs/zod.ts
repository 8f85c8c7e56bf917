// The build puts zod itself in this module's place: as a package it is 9 MB in hundreds of files.
export { z } from 'zod';
