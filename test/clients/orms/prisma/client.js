import process from "node:process";
import { PrismaPg } from "@prisma/adapter-pg";
import generated from "@prisma/client";

export const prisma = new generated.PrismaClient({ adapter: new PrismaPg({ connectionString: process.env.DATABASE_URL }) });
