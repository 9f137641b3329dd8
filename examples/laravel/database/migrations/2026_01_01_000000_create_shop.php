<?php

use Illuminate\Database\Migrations\Migration;
use Illuminate\Database\Query\Expression;
use Illuminate\Database\Schema\Blueprint;
use Illuminate\Support\Facades\DB;
use Illuminate\Support\Facades\Schema;

return new class extends Migration
{
    public function up(): void
    {
        DB::statement('CREATE EXTENSION IF NOT EXISTS ulid');

        // A plain uuid key. Laravel rounds created_at to seconds, and the key serves that too.
        Schema::create('orders', function (Blueprint $table): void {
            $table->uuid('id')->primary()->default(new Expression('gen_uuidv7()'));
            $table->timestampTz('created_at')->storedAs('uuidv7_time(id)');
            $table->integer('total')->default(0);
        });
        DB::statement('CREATE STATISTICS orders_time ON (uuidv7_time(id)) FROM orders');

        // A key of the type ulid. Laravel's own ulid() would make a char(26).
        Schema::create('events', function (Blueprint $table): void {
            $table->rawColumn('id', 'ulid')->primary()->default(new Expression('gen_ulid()'));
            $table->timestampTz('created_at')->storedAs('id::timestamptz');
            $table->integer('total')->default(0);
        });

        Schema::create('notes', function (Blueprint $table): void {
            $table->id();
            $table->foreignUuid('order_id')->constrained();
            $table->rawColumn('event_id', 'ulid');
            $table->foreign('event_id')->references('id')->on('events');
        });
    }

    public function down(): void
    {
        Schema::drop('notes');
        Schema::drop('events');
        Schema::drop('orders');
    }
};
